"""nginx, spreading requests over ports of this machine. A change is a reload, which drops no request."""
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import service

nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or sys.exit("nginx is not installed.")
command = [nginx, "-p", str(service.folder), "-e", "stderr", "-c"]
servers = "".join(f"server 127.0.0.1:{int(port)} max_fails=0; " for port in json.loads(os.environ["backends"]))

# Nothing is buffered in files, which the workers of an nginx that root has started could not reach.
configuration = f"""daemon off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
  upstream backends {{ {servers or "server 127.0.0.1 down;"} }}
  server {{
    listen 127.0.0.1:{service.port};
    location / {{
      proxy_pass http://backends;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_request_buffering off;
      proxy_max_temp_file_size 0;
    }}
  }}
}}
"""


def workers(master):
    found = set()
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            if stat.read_text().rpartition(")")[2].split()[1] == str(master) and b"shutting down" not in stat.with_name("cmdline").read_bytes():
                found.add(stat.parent.name)
        except OSError:  # it has just ended
            pass
    return found


def start():
    service.write("new.conf", configuration)
    subprocess.run([*command, "new.conf", "-t", "-q"], check=True)
    (service.folder / "new.conf").replace(service.folder / "nginx.conf")
    service.stop_if_moved(signal.SIGQUIT)
    if master := service.running():
        former = workers(master)
        os.kill(master, signal.SIGHUP)
        service.wait(lambda: not former & workers(master), "nginx to take the new configuration")
    service.start([*command, "nginx.conf"])


def stop():
    service.stop(signal.SIGQUIT)  # it finishes the requests that it has


def check():
    return service.check(*([] if service.read("nginx.conf") == configuration else ["its configuration has been changed"]))


service.run(start=start, modify=start, check=check, stop=stop, delete=stop)
