"""Running a sentence model on the processor, without torch."""
