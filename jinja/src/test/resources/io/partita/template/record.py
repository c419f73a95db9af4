#!/usr/bin/env python3
"""Records what Python's Jinja2 makes of corpus.txt and of generated templates, for JinjaComparisonTest.

Usage: record.py [COUNT [SEED]] > recorded.jsonl    (needs Jinja2 and pytz)
Each line is [template, output], with null for a template that fails.
"""
import datetime, itertools, json, pathlib, random, re, sys, warnings

import pytz
from jinja2.sandbox import SandboxedEnvironment

SHAPES = {
    "int": """0 ; 1 ; 2 ; 3 ; 7 ; (-1) ; (-4) ; n ; 12345678901234567890 ; (<int> + <int>) ; (<int> - <int>) ; (<int> * <int>)
        ; (<int> // <int>) ; (<int> % <int>) ; (<any> | length) ; (<any> | int) ; <str>.find(<str>) ; <str>.count(<str>)
        ; <str>.rfind(<str>, <small>, <small>) ; (<ints> | sum) ; (<int> ** 2) ; (<int> | abs) ; (<str> | wordcount)""",
    "small": "0 ; 1 ; 2 ; 3 ; 5 ; 9 ; -1 ; -2",
    "float": """0.5 ; 2.675 ; (-1.25) ; 1e-5 ; 1e17 ; 100.0 ; (<int> / <int>) ; (<float> * <float>) ; (<float> + <int>)
        ; (<float> // <float>) ; (<float> % <float>) ; (<float> | round(<small>)) ; (<any> | float)
        ; (<float> | round(1, 'floor'))""",
    "str": r"""'' ; 'a' ; 'a,b' ; ' Ab  cD ' ; "it's" ; 'x\ny\n' ; 'é😀' ; '12' ; '-3.5' ; ',' ; s ; (<any> ~ <any>) ; (<str> + <str>)
        ; (<str> * <small>) ; <str>[<small>:<small>] ; <str>[::<small>] ; (<any> | <textfilter>) ; <str>.<textmethod>()
        ; <str>.replace(<str>, <str>) ; (<any> | replace(<str>, <any>, <small>)) ; <str>.strip(<str>) ; <str>.zfill(<small>)
        ; <str>.center(<small>, '*') ; <str>.join(<strs>) ; (<list> | join(<str>)) ; (<str> | indent(<small>, <bool>, <bool>))
        ; (<str> | truncate(5, <bool>, '.', 0)) ; ('<percent>' % (<scalar>,)) ; '{:<align><width><kind>}'.format(<scalar>)
        ; (<any> | tojson ~ '')""",
    "textfilter": "upper ; lower ; title ; capitalize ; trim ; string",
    "textmethod": "upper ; lower ; title ; capitalize ; swapcase ; strip ; lstrip ; rstrip",
    "percent": "%s ; %5s| ; %-6r| ; %d ; %+05d ; %.3d ; %#x ; %.2f ; %08.1f ; %e ; %g ; %.3G",
    "align": " ; ; < ; *^ ; > ; + ; 0 ; =+",
    "width": " ; 7 ; 12",
    "kind": " ; s ; d ; ,d ; _x ; .2f ; ,.0f ; .3 ; e ; g ; .1%",
    "bool": """true ; false ; (<any> == <any>) ; (<int> < <float>) ; (<str> >= <str>) ; (<any> in <list>) ; (<str> in <str>)
        ; (<ints> <= <ints>) ; (not <any>) ; (<any> is <test>) ; <str>.startswith(<str>) ; <str>.<check>() ; (<any> < <any>)""",
    "test": "defined ; none ; string ; number ; integer ; float ; mapping ; iterable ; sequence ; boolean ; odd ; lower ; true",
    "check": "isdigit ; isalpha ; isalnum ; isspace ; islower ; isupper ; istitle ; isidentifier",
    "ints": "[] ; xs ; [<int>, <int>, <int>] ; (range(<small>, <small>) | list) ; (<ints> | select('gt', <int>) | list)",
    "strs": """[<str>, <str>] ; <str>.split() ; <str>.split(<str>) ; <str>.rsplit(none, <small>) ; <str>.splitlines()
        ; <str>.rsplit(<str>, <small>) ; <str>.partition(<str>) ; (<list> | map('string') | list)""",
    "list": """<ints> ; <strs> ; [<any>, <any>] ; (<any>,) ; (<list> + <list>) ; <list>[<small>:<small>:<small>] ; (<any> | list)
        ; (<list> | sort(<bool>)) ; (<list> | unique | list) ; (<list> | reverse | list) ; (<list> | batch(2, <any>) | list)
        ; (<list> | slice(2) | list) ; (<list> | reject(<testname>) | list) ; (<dict> | dictsort) ; (<dict>.items() | list)""",
    "testname": "'none' ; 'string' ; 'even'",
    "dict": "{} ; d ; {<str>: <any>, <scalar>: <any>} ; dict(<dict>, k=<any>)",
    "scalar": "<int> ; <float> ; <str> ; <bool> ; none",
    "name": "a ; b ; g",
    "any": """<name> ; <name> ; <scalar> ; <scalar> ; <list> ; <dict> ; (<any> or <any>) ; (<any> and <any>) ; (<any> if <any> else <any>)
        ; <list>[<small>] ; <dict>.get(<scalar>) ; <dict>.k ; (<any> | default(<any>, <bool>)) ; (<list> | first) ; (<list> | max)
        ; (<any> + <any>)""",
    "dash": " ; ; -",
    "simple": "<name> ; <name> ~ <small> ; <small> ; ns.v",
    "body": "<statement> ; <statement><statement> ; <statement> <statement>\n<statement>",
    "statement": """{{ <name> }} ; {{<dash> <simple> <dash>}} ; {% set <name> = <simple> %} ; {% set ns.v = <simple> %} ; {#<dash> c <dash>#}
        ; {%<dash> if <simple> <dash>%} <body> {%<dash> else %}<body>{% endif <dash>%} ; {% if <simple> %}<body>{% endif %}
        ; {% for <name> in xs if <simple> %}<body>{{ loop.last }}{% else %}<body>{% endfor %}
        ; {% for i in xs %}<body>{% if <simple> %}{% <jump> %}{% endif %}<body>{% endfor %}
        ; {% set <name> %}<body>{% endset %} ; {% with <name> = <simple> %}<body>{% endwith %} ; {% filter upper %}<body>{% endfilter %}
        ; {% macro m(<name>=<simple>) %}<body>{% endmacro %}<body>{{ m() }}{{ m(<simple>) }} ; {% call(<name>) twice() %}<body>{% endcall %}""",
    "jump": "break ; continue",
}
CHOICES = {kind: [shape.strip() for shape in text.split(";")] for kind, text in SHAPES.items()}
VALUES = {"n": "5", "s": "'a b'", "xs": "[2, 0, 1]", "d": "{'k': 1, 'B': 'x'}", "ns": "namespace(v=0)"}
TWICE = "{% macro twice() %}{{ caller(1) }}{{ caller(2) }}{% endmacro %}"


def grow(kind, depth, chance):
    shapes = CHOICES[kind]
    if depth <= 0:
        shapes = [shape for shape in shapes if "<" not in shape] or shapes[:3]
    return re.sub(r"<(\w+)>", lambda hole: grow(hole[1], depth - 1, chance), chance.choice(shapes))


def generate(chance):
    if chance.random() < 0.25:
        text = grow("body", 4, chance)
    else:
        text = "{{ [%s] }}" % grow(chance.choice(["any", "str", "str", "list", "int", "float", "bool"]), 3, chance)
    prelude = "".join("{%% set %s = %s %%}" % pair for pair in VALUES.items() if re.search(rf"(?<![\w%']){pair[0]}\b", text))
    return prelude + (TWICE if "twice" in text else "") + text


def render(environment, template):
    modules = {"datetime": datetime, "pytz": pytz, "re": re, "itertools": itertools}
    try:
        return environment.from_string(template).render(g="global", modules=modules, zip=zip)
    except Exception:
        return None


def main(count=1200, seed=1):
    warnings.simplefilter("ignore")
    environment = SandboxedEnvironment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    lines = pathlib.Path(__file__).with_name("corpus.txt").read_text("utf-8").splitlines()
    templates = [line.replace("⏎", "\n").replace("␍", "\r") for line in lines if not line.startswith("#")]
    chance = random.Random(seed)
    templates += [generate(chance) for _ in range(count)]
    for template in dict.fromkeys(templates):
        print(json.dumps([template, render(environment, template)], ensure_ascii=False))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
