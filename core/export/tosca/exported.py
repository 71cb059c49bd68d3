"""Runs a TOSCA 1.x script, which exports its outputs as variables, and prints them as TOSCA 2.0 wants."""
import json
import os
import subprocess
import sys

import scripts

handler, script, *outputs = json.loads(os.environ.pop("EXPORTED"))
script = os.path.join(os.environ["LIBRETTO_ARTIFACTS"], script)
done = subprocess.run([*scripts.interpreter(handler, script), "-c", scripts.EXPORTERS[handler], script], cwd=os.path.dirname(script), stdout=subprocess.PIPE, text=True, check=False)
if done.returncode != 0:
    sys.exit(done.returncode)
variables = scripts.exported(done.stdout, script)
print(json.dumps({name: variables[name] for name in outputs if name in variables}))
