"""What a text says, without its signature, quoted reply, disclaimer, template, pasted log and @handles."""

from textswarm.text.messages.cleaning import NO_HABITS, Habits, cleaned, message_of
from textswarm.text.messages.habits import learn_habits, left_out_notice, left_out_parts

__all__ = [
    "NO_HABITS",
    "Habits",
    "cleaned",
    "learn_habits",
    "left_out_notice",
    "left_out_parts",
    "message_of",
]
