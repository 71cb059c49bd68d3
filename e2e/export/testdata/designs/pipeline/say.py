import json
import os

print(json.dumps({"said": os.environ["text"], "size": "5"}))
