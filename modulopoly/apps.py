from django.apps import AppConfig


class ModulopolyConfig(AppConfig):
    name = "modulopoly"

    def ready(self) -> None:
        from modulopoly.deals import follow_gate
        from quiz.terms.signals import gate_moved

        gate_moved.connect(follow_gate)
