from django.apps import AppConfig


class SimulatorsConfig(AppConfig):
    name = "demo.simulators"
    label = "simulators"
