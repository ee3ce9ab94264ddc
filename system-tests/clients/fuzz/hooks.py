"""Keeps Schemathesis from sending the platform to any address but the mock's, and from revoking its own key."""

import os
import uuid

import schemathesis

UPSTREAM = os.environ["UPSTREAM"]
# These have a vendor's address by default.
MODEL_TYPES = ("openai", "anthropic")


def confined(value):
    match value:
        case str() if "://" in value:
            return UPSTREAM
        case list():
            return [confined(item) for item in value]
        case dict():
            result = {key: confined(item) for key, item in value.items()}
            if isinstance(result.get("connector"), str):
                result["connector"] = "no-such-entry"
            if isinstance(result.get("url"), str) or result.get("type") in MODEL_TYPES:
                result["url"] = UPSTREAM
            return result
    return value


@schemathesis.hook
def before_call(context, case, kwargs):
    case.body = confined(case.body)
    for name, value in (case.path_parameters or {}).items():
        if value == os.environ["OWN_TOKEN_ID"]:
            case.path_parameters[name] = str(uuid.uuid4())
