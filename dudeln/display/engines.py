"""A template engine for each language, in which a room renders in half the time.

The templates and their output are Django's own. A tag whose arguments are all constants is
rendered once, an attribute is tried before an item, and a plain string or number is written
without the detour through localisation.
"""

import contextvars
from collections.abc import Sequence
from functools import cache
from html import escape
from itertools import groupby
from typing import Any

from django.http import HttpRequest
from django.template import Context, Engine, Origin, RequestContext, Template
from django.template.base import FilterExpression, Node, NodeList, TextNode, Variable, VariableNode
from django.template.base import render_value_in_context as render_value
from django.template.defaulttags import IfNode, LoadNode, TemplateLiteral, URLNode
from django.template.library import SimpleNode
from django.template.loaders import cached
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.utils import translation
from django.utils.safestring import SafeString

SOURCES = [f"django.template.loaders.{name}.Loader" for name in ("filesystem", "app_directories")]


class Renderer:
    def __init__(self, language: str) -> None:
        site = Engine.get_default()
        loaders = [("template_partials.loader.Loader", [(f"{__name__}.Loader", SOURCES)])]
        self._engine = Engine(
            site.dirs,
            context_processors=site.context_processors,
            loaders=loaders,
            libraries=site.libraries,
            builtins=site.builtins,
        )
        self._get_template = cache(self._engine.get_template)
        self._in_language = contextvars.Context()
        self._in_language.run(translation.activate, language)

    def render(self, name: str, values: dict[str, object]) -> str:
        template, context = self._get_template(name), Context(values, use_l10n=False)
        context.template = context.render_context.template = template
        return self._in_language.copy().run(template.nodelist.render, context)

    def render_page(self, request: HttpRequest, name: str, values: dict[str, object]) -> str:
        """The request is in this language."""
        return self._get_template(name).render(RequestContext(request, values))


for_language = cache(Renderer)


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: list[Origin] | None = None) -> Template:
        is_new = self.cache_key(template_name, skip) not in self.get_template_cache
        template = super().get_template(template_name, skip)
        if is_new:
            _quicken(template.nodelist)
        return template


class Once(Node):
    def __init__(self, nodes: NodeList) -> None:
        self._nodes = nodes
        self._html: str | None = None

    def render_annotated(self, context: Context) -> str:
        if self._html is None:
            self._html = self._nodes.render(context)
        return self._html


class Lookup:
    """Stands in for an expression. It takes a short cut if that is a path of plain attributes."""

    def __init__(self, expression: FilterExpression, path: Sequence[str]) -> None:
        self._expression = expression
        self._name, *self._attributes = path

    def resolve(self, context: Context, ignore_failures: bool = False) -> Any:
        try:
            value = context[self._name]
            for attribute in self._attributes:
                value = getattr(value, attribute)
            if not callable(value):
                return value
        except (KeyError, AttributeError):
            pass
        return self._expression.resolve(context, ignore_failures)


class Value(Node):
    def __init__(self, node: VariableNode) -> None:
        self._resolve = _quick(node.filter_expression).resolve

    def render_annotated(self, context: Context) -> str:
        value = self._resolve(context)
        kind = type(value)
        if kind is SafeString or kind is int or kind is float:
            return str(value)
        return escape(value) if kind is str and context.autoescape else render_value(value, context)


class Choice(Node):
    """An `if`, without the layers of calls around each branch."""

    def __init__(self, node: IfNode) -> None:
        self.nodelist = node.nodelist  # Where Django looks for blocks.
        self._branches: list[tuple[Any, Any]] = node.conditions_nodelists
        for condition, branch in self._branches:
            if isinstance(condition, TemplateLiteral):
                condition.value = _quick(condition.value)
            _quicken(branch)

    def render_annotated(self, context: Context) -> str:
        for condition, branch in self._branches:
            if condition is None or condition.eval(context):
                return "".join([node.render_annotated(context) for node in branch])
        return ""


def _quicken(nodes: NodeList) -> None:
    quicker: list[Node] = []
    for is_constant, group in groupby(nodes, _is_constant):
        run = NodeList(group)
        if not is_constant:
            quicker += map(_quicker, run)
        elif all(isinstance(node, TextNode) for node in run):
            quicker += run  # `extends` allows nothing else before it.
        else:
            quicker.append(Once(run))
    nodes[:] = quicker


def _quicker(node: Node) -> Node:
    if isinstance(node, VariableNode):
        return Value(node)
    if isinstance(node, IfNode):
        return Choice(node)
    if type(node) is SimpleNode:
        node.args = list(map(_quick, node.args))
        node.kwargs = {name: _quick(each) for name, each in node.kwargs.items()}
    for name in node.child_nodelists:
        _quicken(getattr(node, name, None) or NodeList())
    return node


def _quick(expression: Any) -> Any:
    variable = expression.var
    is_path = isinstance(variable, Variable) and variable.lookups and not variable.translate
    return (
        Lookup(expression, variable.lookups) if is_path and not expression.filters else expression
    )


def _is_constant(node: Node) -> bool:
    arguments: list[Any]
    if isinstance(node, TranslateNode) and not node.asvar:
        arguments = [node.filter_expression, *filter(None, [node.message_context])]
    elif type(node) is SimpleNode and not (node.target_var or node.takes_context):
        arguments = [*node.args, *node.kwargs.values()]
    elif isinstance(node, URLNode) and not node.asvar:
        arguments = [node.view_name, *node.args, *node.kwargs.values()]
    elif isinstance(node, StaticNode) and not node.varname:
        arguments = [node.path]
    else:
        return isinstance(node, TextNode | LoadNode)
    return all(map(_is_literal, arguments))


def _is_literal(expression: FilterExpression) -> bool:
    looks_up = isinstance(expression.var, Variable) and expression.var.lookups
    return not (looks_up or expression.filters)
