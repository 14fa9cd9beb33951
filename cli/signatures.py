"""Functions whose signatures are put together, for Typer to make commands of."""

from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, Signature, signature
from pkgutil import resolve_name
from typing import Any, get_args

from typer import Context

from .context import open_desk
from .output import report, show, tell, with_progress
from .parameters import ARGUMENTS, OPTIONS, Json, setting_flag

Function = Callable[..., Any]


def with_flags(function: Function, flags: Iterable[str]) -> Function:
    own = [p for p in signature(function).parameters.values() if p.kind is not p.VAR_KEYWORD]
    shared = [_parameter(name, OPTIONS[name]) for name in flags]

    def run(**values: Any) -> None:
        function(**{each.name: values.pop(each.name) for each in own}, **_typed(values))

    last = [each for each in own if each.name == "as_json"]
    return _declared(run, [*(each for each in own if each not in last), *shared, *last])


def forwarding(
    name: str, inputs: Mapping[str, Any], draws: str | None, says: str | None
) -> Function:
    from tournament.service.desk import use_case_named

    use_case = use_case_named(name)
    taken = dict(use_case.signature.parameters)
    supplied = {"progress": with_progress} if taken.pop("progress", None) else {}

    def run(ctx: Context, as_json: bool, **values: Any) -> None:
        answer = open_desk(ctx).call(use_case, _typed(values) | supplied)
        if draws:
            show(answer, as_json, resolve_name(f"{__package__}.views.{draws}"))
        elif says:
            report(answer, as_json, resolve_name(f"{__package__}.views.{says}")(answer))
        else:
            tell(answer, as_json)

    parameters = [_for_input(each, inputs.get(each.name)) for each in taken.values()]
    context = Parameter("ctx", Parameter.KEYWORD_ONLY, annotation=Context)
    return _declared(run, [context, *parameters, _parameter("as_json", Json)])


def _for_input(declared: Parameter, kind: Any) -> Parameter:
    name, is_option = declared.name, declared.kind is Parameter.KEYWORD_ONLY
    if declared.annotation is object:
        return _parameter(name, setting_flag(name))
    kind = kind or (OPTIONS if is_option else ARGUMENTS).get(name)
    if kind is None:
        way = "text(...) or switch(...)" if is_option else "argument(...)"
        raise LookupError(f"The input {name} has no help yet; give `offer` {name}={way}.")
    may_be_left_out = is_option or get_args(kind)[1].metavar.startswith("[")
    if declared.default is Parameter.empty or not may_be_left_out:
        return _parameter(name, kind).replace(default=Parameter.empty)
    return _parameter(name, kind)


def _parameter(name: str, kind: Any) -> Parameter:
    default = False if get_args(kind)[0] is bool else None
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)


def _typed(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, [], ())}


def _declared(function: Any, parameters: list[Parameter]) -> Function:
    function.__signature__ = Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])
    function.__annotations__ = {each.name: each.annotation for each in parameters}
    declared: Function = function
    return declared
