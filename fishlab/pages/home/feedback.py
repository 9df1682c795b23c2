"""Feedback that came in a link. Anyone can make one, so the page says where it is from."""

from fishlab.learning.feedback_slip import unpack_slip
from fishlab.pages import markup
from fishlab.pages.host import Host
from fishlab.pages.page import Frame
from fishlab.refusal import Refusal


def sent_feedback(token: str, host: Host) -> Frame:
    try:
        pages, problem = [(unpack_slip(token), ())], ""
    except Refusal as refusal:
        pages, problem = [], str(refusal)
    return Frame(markup.render("home/feedback", pages=pages, problem=problem, host=host))
