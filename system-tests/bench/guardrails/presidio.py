"""Runs in Presidio's own environment. It reads a JSON list of texts, and prints what is found in each."""

import json
import sys

from presidio_analyzer import predefined_recognizers

NAMES = ("CreditCardRecognizer", "EmailRecognizer", "IbanRecognizer", "PhoneRecognizer")

if __name__ == "__main__":
    recognizers = [getattr(predefined_recognizers, name)() for name in NAMES]
    found = [
        [
            (result.entity_type, result.start, result.end)
            for recognizer in recognizers
            for result in recognizer.analyze(text, recognizer.supported_entities, None)
        ]
        for text in json.load(sys.stdin)
    ]
    json.dump(found, sys.stdout)
