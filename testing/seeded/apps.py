from unittest import mock

from django.apps import AppConfig

from testing.seeded import stand_ins


class SeededConfig(AppConfig):
    name = "testing.seeded"

    def ready(self):
        for name, stand_in in stand_ins().items():
            mock.patch(name, stand_in).start()
