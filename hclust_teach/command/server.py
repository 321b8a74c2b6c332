"""Jupyter's server, with a login and a folder that no configuration file can change."""

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

LOGIN = {
    "token",
    "password",
    "hashed_password",
    "password_required",
    "identity_provider_class",
    "login_handler_class",
}
PLACE = {"ip", "sock", "root_dir", "notebook_dir", "preferred_dir", "default_url", "file_to_run"}


class LessonServer(ServerApp):
    """Drops the LOGIN and PLACE settings that come from configuration files.

    Each has several names, old and new, and all of them pass through `update_config`. What is
    typed on the command line still counts.
    """

    def update_config(self, config: Config) -> None:
        typed = [setting for section in _sections(self.cli_config) for setting in section.items()]
        for section in _sections(config):
            for name in (LOGIN | PLACE) & section.keys():
                if (name, section[name]) not in typed:
                    del section[name]
        super().update_config(config)


def _sections(config: Config) -> list[Config]:
    inner = (value for value in config.values() if isinstance(value, Config))
    return [config, *(section for value in inner for section in _sections(value))]
