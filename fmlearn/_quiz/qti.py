"""A QTI 1.2 package, in the layout that Canvas imports.

text2qti writes the same layout. It cannot serve here, because it refuses an answer of 0, and keeps only four
decimal places of a tolerance.
"""

from __future__ import annotations

from html import escape
from io import BytesIO
from urllib.parse import quote
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fmlearn._quiz.markup import converter, document, element, image
from fmlearn._quiz.quiz import Quiz
from fmlearn.language import tr
from fmlearn.practice import Question, number

_RESPONSE = "response1"


def _equation(tex: str, display: bool) -> str:
    """Canvas draws a formula itself, from an image with this address."""
    tex = rf"\displaystyle {tex}" if display else tex
    # Escaped twice, as Canvas's editor does. Canvas passes it on in a query, which a bare & would cut short.
    source, text = f"/equation_images/{quote(quote(tex, safe=''))}?scale=1", escape(tex)
    return f'<img class="equation_image" src="{source}" alt="LaTeX: {text}" data-equation-content="{text}">'


_html = converter(_equation)


def _material(html: str) -> Element:
    return element("material", element("mattext", html, texttype="text/html"))


def _test(comparison: str, value: str) -> Element:
    return element(comparison, value, respident=_RESPONSE)


def _rule(tests: list[Element], feedback: str = "") -> Element:
    """When the tests hold, show this feedback. With none, give the mark, and look no further."""
    if feedback:
        result = element("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    else:
        result = element("setvar", "100", action="Set", varname="SCORE")
    attributes = {"continue": "Yes" if feedback else "No"}
    return element("respcondition", element("conditionvar", *tests), result, **attributes)


def _feedback(name: str, html: str) -> Element:
    return element("itemfeedback", element("flow_mat", _material(html)), ident=name)


#: The place for the answer, the rules that mark it, and the feedback that they show.
_Answering = tuple[Element, list[Element], list[Element]]


def _choice(ident: str, question: Question) -> _Answering:
    labels = [
        element("response_label", _material(_html(option)), ident=f"{ident}_{letter}")
        for letter, option in question.options.items()
    ]
    mistakes = {f"{ident}_{letter}": message for letter, message in question.exercise.mistakes}
    rules = [_rule([_test("varequal", option)], f"{option}_fb") for option in mistakes]
    return (
        element("response_lid", element("render_choice", *labels), ident=_RESPONSE, rcardinality="Single"),
        [*rules, _rule([_test("varequal", f"{ident}_{question.key}")])],
        [_feedback(f"{option}_fb", _html(message)) for option, message in mistakes.items()],
    )


def _numerical(question: Question) -> _Answering:
    """Canvas takes every range in a numerical question as right. So any wrong answer gets the list of mistakes."""
    answer, tolerance = question.exercise.answer, question.tolerance
    within = [_test("vargte", number(answer - tolerance, 8)), _test("varlte", number(answer + tolerance, 8))]
    mistakes = "\n\n".join(
        tr("**If you answered {value}:** {message}", value=value, message=message)
        for value, message in question.wrong_keys
    )
    box = element("render_fib", element("response_label", ident="answer1"), fibtype="Decimal")
    return (
        element("response_str", box, ident=_RESPONSE, rcardinality="Single"),
        [_rule(within), _rule([element("other")], "general_incorrect_fb")],
        [_feedback("general_incorrect_fb", _html(mistakes))],
    )


def _item(ident: str, title: str, question: Question, figure: str) -> Element:
    response, rules, feedback = _choice(ident, question) if question.options else _numerical(question)
    facts = {
        "question_type": "multiple_choice_question" if question.options else "numerical_question",
        "points_possible": "1",
        "assessment_question_identifierref": f"{ident}_ref",
    }
    fields = [
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in facts.items()
    ]
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        element("presentation", _material(_html(question.text) + figure), response),
        element("resprocessing", element("outcomes", score), _rule([element("other")], "general_fb"), *rules),
        _feedback("general_fb", _html(question.solution)),
        *feedback,
        ident=ident,
        title=title,
    )


def _group(ident: str, title: str) -> Element:
    """A student gets one of the group's questions, for one point."""
    points = element("selection_extension", element("points_per_item", "1"))
    selection = element("selection", element("selection_number", "1"), points)
    return element("section", element("selection_ordering", selection), ident=ident, title=title)


def _settings(ident: str, quiz: Quiz) -> Element:
    settings = {
        "title": quiz.title,
        "quiz_type": "assignment",
        "points_possible": str(len(quiz.versions)),
        "allowed_attempts": "1",
        "shuffle_answers": "false",
        "hide_results": "always",  # until the teacher says otherwise, no student sees a solution
        "show_correct_answers": "false",
        "available": "false",
    }
    content = [element(name, value) for name, value in settings.items()]
    return element("quiz", *content, identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")


def _manifest(ident: str, questions: str, settings: str, images: list[str]) -> Element:
    def resource(name: str, kind: str, path: str, *more: Element) -> Element:
        return element("resource", element("file", href=path), *more, identifier=name, type=kind, href=path)

    resources = [
        resource(ident, "imsqti_xmlv1p2", questions, element("dependency", identifierref=f"{ident}_meta")),
        resource(f"{ident}_meta", "associatedcontent/imscc_xmlv1p1/learning-application-resource", settings),
        *(resource(f"{ident}_image{k}", "webcontent", path) for k, path in enumerate(images)),
    ]
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element("resources", *resources),
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def write(quiz: Quiz) -> bytes:
    """One quiz, with a group for each kind."""
    ident, section, images = f"fmlearn_{quiz.code}", element("section", ident="root_section"), {}
    for position, (kind, versions) in enumerate(quiz.versions.items(), 1):
        title = f"{kind.lesson} {kind.title}"
        section.append(group := _group(f"{ident}_{position}", title))
        for k, question in enumerate(versions, 1):
            name, figure = f"{ident}_{position}_{k}", ""
            if question.figure:
                images[f"images/{name}.png"] = question.figure.png()
                figure = image(question.figure, f"%24IMS-CC-FILEBASE%24/images/{name}.png")
            group.append(_item(name, f"{title} ({k})", question, figure))
    assessment = element("assessment", section, ident=ident, title=quiz.title)
    root = element("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": document(_manifest(ident, questions, settings, list(images))),
        questions: document(root),
        settings: document(_settings(ident, quiz)),
    }
    package = BytesIO()
    with ZipFile(package, "w") as archive:
        for path, content in (files | images).items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)  # a ZipInfo has a fixed date
    return package.getvalue()
