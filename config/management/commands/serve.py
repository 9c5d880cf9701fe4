import io
import os
import socket
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from accounts import first_admin
from classroom.terms import sample
from config.backups import writing as backups
from config.serving import connections as postgres
from config.serving import lan, presence, servers, workers
from refusals import Refused
from refusals.wording import explain

MOST_WORKERS = 64
LAST_PORT = 65535


class Command(BaseCommand):
    help = "Brings the database up to date, then serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument("--bind", metavar="ADDRESS", help="listen here, behind a proxy")
        parser.add_argument("--demo", action="store_true", help="add a sample course")
        parser.add_argument("--workers", type=int, default=1)
        parser.add_argument("--server", choices=list(servers.SERVERS), default=servers.DEFAULT)
        parser.add_argument(
            "--staff-anywhere",
            action="store_true",
            help="with --lan, let staff sign in from other devices, where they can be overheard",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self._check_workers(options["workers"])
        address = options["bind"] or ("0.0.0.0" if options["lan"] else "127.0.0.1")
        try:
            with self._listen(address, options["port"]) as listener, presence.serving():
                self._prepare(listener.getsockname()[1], options)
                if options["workers"] == 1:
                    servers.run(options["server"], listener)
                else:
                    workers.supervise(options["server"], listener, options["workers"])
        except Refused as refusal:
            raise CommandError(explain(refusal)) from None

    def _listen(self, address: str, port: int) -> socket.socket:
        why = _("Port %(port)s cannot be used: %(cause)s. Choose another with --port.")
        if not 0 <= port <= LAST_PORT:
            raise CommandError(why % {"port": port, "cause": f"0–{LAST_PORT}"})
        try:
            return servers.listen(address, port)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise CommandError(why % {"port": port, "cause": cause}) from None

    def _prepare(self, port: int, options: dict[str, Any]) -> None:
        try:
            self._migrate()
        except DatabaseError as error:
            raise CommandError(_("The database cannot be opened: %s") % error) from None
        if options["workers"] > 1:
            self._share_connections(options["workers"])
        if options["demo"]:
            sample.add_demo()
        if options["lan"]:
            self._open_to_lan(port, options["staff_anywhere"])
        self._say_where(port)
        connections.close_all()

    def _check_workers(self, count: int) -> None:
        if not 1 <= count <= MOST_WORKERS:
            raise CommandError(_("--workers takes a number from 1 to %s.") % MOST_WORKERS)
        if count > 1 and (connection.vendor != "postgresql" or not settings.REDIS_URL):
            raise CommandError(
                _(
                    "More than one worker needs PostgreSQL and Redis, so that they share their "
                    "tables. Set DATABASE_URL and REDIS_URL, or leave out --workers."
                )
            )

    def _share_connections(self, workers: int) -> None:
        wanted, allowed = (
            settings.DATABASES["default"]["OPTIONS"]["pool"]["max_size"],
            postgres.allowed(),
        )
        if (needed := postgres.needed(wanted, workers)) > allowed:
            # Workers read their settings afresh. A number that the admin chose stays.
            share = str(postgres.share(allowed, workers))
            kept = os.environ.setdefault("RECREO_DATABASE_CONNECTIONS", share)
            advice = _(
                "PostgreSQL allows %(allowed)s connections, and the workers could use %(needed)s. "
                "Each will open at most %(kept)s. Raise max_connections, or run fewer workers."
            )
            self.stderr.write(advice % {"allowed": allowed, "needed": needed, "kept": kept})

    def _migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if executor.loader.applied_migrations:
                saved = backups.write_precaution("upgrade")
                self.stdout.write(_("The data from before this upgrade is in %s.") % saved)
            self.stdout.write(_("Setting up the database…"))
            self.stdout.flush()
            call_command("migrate", verbosity=0, interactive=False)

    def _open_to_lan(self, port: int, staff_anywhere: bool) -> None:
        addresses = lan.addresses()
        if not addresses:
            raise CommandError(_("This computer is on no network. Join the Wi-Fi and try again."))
        name = socket.gethostname()
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses, name, f"{name}.local"]
        settings.PUBLIC_URL = settings.PUBLIC_URL or f"http://{addresses[0]}:{port}"
        settings.STAFF_ON_LOOPBACK_ONLY = not (staff_anywhere or settings.BEHIND_TLS_PROXY)
        # Workers read their settings afresh.
        os.environ["RECREO_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
        os.environ["RECREO_PUBLIC_URL"] = settings.PUBLIC_URL
        os.environ["RECREO_STAFF_ON_LOOPBACK_ONLY"] = str(settings.STAFF_ON_LOOPBACK_ONLY)

        code = io.StringIO()
        segno.make_qr(settings.PUBLIC_URL).terminal(code, compact=True)
        self.stdout.write(code.getvalue())
        self.stdout.write(_("Phones on this network: %s") % settings.PUBLIC_URL)
        for other in addresses[1:]:
            self.stdout.write(_("If that does not open, try: %s") % f"http://{other}:{port}")

    def _say_where(self, port: int) -> None:
        here = f"http://127.0.0.1:{port}"
        if settings.BEHIND_TLS_PROXY:
            here = settings.PUBLIC_URL or here
        self.stdout.write(_("Recreo is at %s") % f"{here}/")
        if link := first_admin.link_path():
            self.stdout.write(_("To make the first admin, open this link. It works once:"))
            self.stdout.write(f"  {here}{link}")
        self.stdout.write(_("Data is kept in %s. Press Ctrl+C to stop.") % settings.DATA_DIR)
        self.stdout.flush()
