"""The API as an OpenAPI document, made from the command models and the routes' docstrings."""

import re
from importlib.metadata import version
from inspect import getdoc

from flask import Flask
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from companion.rules.model.commands import COMMANDS
from companion.storage.box_file import BoxFile
from companion.storage.game_file import GameFile
from web.api import Json, camera, game, table

BODIES: dict[str, type[BaseModel]] = {
    "withdraw": game.Withdrawal,
    "press": table.Press,
    "import_box": BoxFile,
    "import_game": GameFile,
    "set_area": camera.TrayArea,
    "lay": camera.Laying,
    "calibrate": camera.Calibrating,
}
"""What each route takes, by the name of its function."""
NOT_JSON = {
    "events": "text/event-stream",
    "bug_report": "text/plain",
    "picture": "image/jpeg",
    "draft_picture": "image/jpeg",
}
TEXT = {"type": "string"}
ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {"type": "object", "required": ["code", "message"], "properties": {"code": TEXT, "message": TEXT}}
    },
}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _schemas() -> Json:
    models: list[type[BaseModel]] = [*COMMANDS.values(), *BODIES.values(), game.Envelope]
    _, found = models_json_schema([(model, "validation") for model in models], ref_template=_ref("{model}")["$ref"])
    schemas: Json = found["$defs"]
    envelope = schemas.pop("Envelope")["properties"]
    for command in COMMANDS.values():
        schema = schemas[command.__name__]
        schema["properties"] |= envelope
        schema["required"] = ["type", *schema.get("required", [])]
    return {**schemas, "Command": {"oneOf": [_ref(command.__name__) for command in COMMANDS.values()]}, "Error": ERROR}


def document(app: Flask) -> Json:
    paths: dict[str, Json] = {}
    bodies = {"command": "Command"} | {name: model.__name__ for name, model in BODIES.items()}
    for rule in app.url_map.iter_rules():
        if not rule.endpoint.startswith("api."):
            continue
        name = rule.endpoint.rpartition(".")[2]
        content = {NOT_JSON[name]: {}} if name in NOT_JSON else _json({})
        operation: Json = {
            "operationId": name,
            "description": getdoc(app.view_functions[rule.endpoint]),
            "responses": {
                "200": {"description": "Done", "content": content},
                "4XX": {"description": "Refused, and nothing changed", "content": _json(_ref("Error"))},
            },
        }
        path = rule.rule
        for argument in rule.arguments:
            path = re.sub("<.*>", f"{{{argument}}}", path)
            schema = {"type": "integer"} if "<int" in rule.rule else TEXT
            operation["parameters"] = [{"name": argument, "in": "path", "required": True, "schema": schema}]
        if name in bodies:
            operation["requestBody"] = {"required": True, "content": _json(_ref(bodies[name]))}
        if name == "photo":
            operation["requestBody"] = {"required": True, "content": {"image/*": {}}}
        if name == "health":
            operation["security"] = []
        for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}:
            paths.setdefault(path, {})[method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "quest-companion", "version": version("quest-companion")},
        "security": [{"tableCode": []}],
        "paths": paths,
        "components": {"securitySchemes": {"tableCode": {"type": "http", "scheme": "bearer"}}, "schemas": _schemas()},
    }
