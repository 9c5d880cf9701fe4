from django.apps import AppConfig


class ModulopolyConfig(AppConfig):
    name = "modulopoly"

    def ready(self) -> None:
        from classroom.terms.signals import gate_moved
        from modulopoly.deals import follow_gate

        gate_moved.connect(follow_gate)
