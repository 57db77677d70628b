"""The API as an OpenAPI document, made from the command models and the routes' docstrings."""

from importlib.metadata import version
from inspect import getdoc
from typing import Any

from flask import Flask
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from companion.rules.model.commands import COMMANDS
from companion.storage.box_file import BoxFile
from companion.table.archive import GameFile
from web.api import routes as api

Json = dict[str, Any]

BODIES: dict[str, type[BaseModel]] = {
    "api.press": api.Press,
    "api.import_box": BoxFile,
    "api.import_game": GameFile,
    "api.set_area": api.TrayArea,
    "api.calibrate": api.Calibrating,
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
    models: list[type[BaseModel]] = [*COMMANDS.values(), *BODIES.values(), api.Envelope]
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
    bodies = {"api.command": "Command"} | {endpoint: model.__name__ for endpoint, model in BODIES.items()}
    for rule in app.url_map.iter_rules():
        if not rule.endpoint.startswith("api."):
            continue
        content = {"text/event-stream": {}} if rule.endpoint == "api.events" else _json({})
        operation: Json = {
            "operationId": rule.endpoint.removeprefix("api."),
            "description": getdoc(app.view_functions[rule.endpoint]),
            "responses": {
                "200": {"description": "Done", "content": content},
                "4XX": {"description": "Refused, and nothing changed", "content": _json(_ref("Error"))},
            },
        }
        path = rule.rule
        for name in rule.arguments:
            path = f"{path.partition('<')[0]}{{{name}}}"
            operation["parameters"] = [{"name": name, "in": "path", "required": True, "schema": {"type": "integer"}}]
        if rule.endpoint in bodies:
            operation["requestBody"] = {"required": True, "content": _json(_ref(bodies[rule.endpoint]))}
        if rule.endpoint == "api.health":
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
