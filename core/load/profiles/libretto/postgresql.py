"""A PostgreSQL server on loopback, with one database and its owner. Nobody can sign in as the superuser."""
import glob
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile

import service

user, database, password = os.environ["user"], os.environ["database"], os.environ["password"]
data = service.folder / "data"

# PostgreSQL refuses to run as root, and its own user cannot enter Libretto's data directory.
as_root = os.geteuid() == 0
account = {"cwd": "/"}
if as_root:
    account.update(user="postgres", group=pwd.getpwnam("postgres").pw_gid, extra_groups=[])


def program(name):
    debian = sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
    return shutil.which(name, path=":".join([*debian, os.environ["PATH"]])) or sys.exit(f"{name} is not installed.")


def offline(*statements):
    """Run statements while the server is stopped."""
    subprocess.run([program("postgres"), "--single", "-D", data.resolve(), "-c", "exit_on_error=on", "-c", "log_min_error_statement=panic", "postgres"],
                   input="\n".join(statements) + "\n", text=True, stdout=subprocess.DEVNULL, check=True, **account)


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def set_password():
    return f"ALTER ROLE {quoted(user)} PASSWORD E'" + "".join(f"\\U{ord(character):08x}" for character in password) + "'"


def psql(sql, **options):
    login = {"PGHOST": "127.0.0.1", "PGPORT": str(service.port), "PGUSER": user, "PGDATABASE": database, "PGPASSWORD": password,
             "PGCLIENTENCODING": "UTF8"}
    # The text goes straight to the server, since psql itself would give a line such as "\! ls" to a shell.
    script = f"SELECT convert_from(decode('{sql.encode().hex()}', 'hex'), 'UTF8') \\gexec"
    return subprocess.run([program("psql"), "-Xqw", "-v", "ON_ERROR_STOP=1", "--single-transaction", "-f", "-"],
                          input=script, text=True, env=login, stdout=subprocess.DEVNULL, **options)


def answers():
    return psql("SELECT 1", stderr=subprocess.DEVNULL).returncode == 0


def create():
    delete()  # what an earlier attempt has left
    if as_root:
        data.symlink_to(tempfile.mkdtemp(prefix="libretto-postgresql-", dir="/var/lib"))
        shutil.chown(data.resolve(), "postgres")
    subprocess.run([program("initdb"), "-D", data.resolve(), "-U", "libretto_superuser", "-E", "UTF8", "--no-locale", "--auth-local=reject", "--auth-host=scram-sha-256"],
                   stdout=subprocess.DEVNULL, check=True, **account)
    offline(f"CREATE ROLE {quoted(user)} LOGIN", set_password(), f"CREATE DATABASE {quoted(database)} OWNER {quoted(user)}")


def need_data():
    if not data.exists():
        sys.exit("Its data is not here, as after a restore. Replace the node, and load a dump of your own.")


def start():
    need_data()
    service.start([program("postgres"), "-D", data.resolve(), "-p", str(service.port), "-h", "127.0.0.1", "-k", ""], ready=answers, **account)
    if not service.read("set-up"):
        psql(os.environ["setup"], check=True)
        service.write("set-up", "done")


def stop():
    service.stop(signal.SIGINT)  # the fast shutdown, which does not wait for clients


def modify():
    need_data()
    if not (service.running() and answers()):
        stop()
        offline(set_password())
    start()


def check():
    if not data.exists():
        return {"missing": True}
    return service.check(*([] if not service.running() or answers() else ["its owner cannot sign in"]))


def delete():
    stop()
    if data.exists():
        shutil.rmtree(data.resolve())
    data.unlink(missing_ok=True)


def disown():
    (data if data.is_symlink() else data / "postmaster.pid").unlink(missing_ok=True)


service.run(disown, create=create, start=start, modify=modify, check=check, stop=stop, delete=delete)
