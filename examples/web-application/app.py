"""Answers each request with a greeting and a row from the database."""
import json
import os
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = int(os.environ["PORT"])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        settings = json.loads(Path(os.environ["SETTINGS_FILE"]).read_text())  # each time, so that a change needs no restart
        row = subprocess.check_output(  # psql spares the example a driver
            ["psql", "-XAt", "-h", "127.0.0.1", "-p", str(settings["database_port"]), "-U", "app", "-c", "SELECT to_json(o) FROM operas o LIMIT 1"],
            env={**os.environ, "PGPASSWORD": settings["database_password"]},
        )
        body = json.dumps({"greeting": settings["greeting"], "opera": json.loads(row), "port": PORT}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, *_):
        pass


ThreadingHTTPServer(("127.0.0.1", PORT), Handler).serve_forever()
