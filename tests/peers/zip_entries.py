"""Prints the files of a zip as JSON. Reading each one checks its CRC."""

import base64
import json
import sys
import zipfile

with zipfile.ZipFile(sys.argv[1]) as archive:
    files = [
        {
            "name": entry.filename,
            "mode": entry.external_attr >> 16,
            "content": base64.b64encode(archive.read(entry)).decode(),
        }
        for entry in archive.infolist()
        if not entry.is_dir()
    ]
print(json.dumps(files))
