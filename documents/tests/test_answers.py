import pytest

from documents.answers import matches


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("FIBRA OPTICA", "Fibra óptica"),
        ("la pila", "Pila"),
        ("eau", "L’eau"),
        ("the Loire", "La Loire"),
        ("portocolo", "Protocolo"),
        ("encapsulaminto", "Encapsulamiento"),
        ("semiduplex", "Semi-dúplex"),
        ("3,5", "3.5"),
        ("3,50", "3.5"),
        ("1 000", "1000"),
        ("1.500", "1500"),
        ("trois", "3"),
        ("ipv 6", "IPv6"),
        ("A", "a"),
        ("?", "?"),
    ],
)
def test_these_match(typed, right):
    assert matches(typed, right)


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("1788", "1789"),
        ("IEEE 802.3", "IEEE 802.11"),
        ("IPv4", "IPv6"),
        ("-5", "5"),
        ("15", "1.5"),
        ("1,5", "1.500.000"),
        ("Louis XVIII", "Louis XXIII"),
        ("Louis XIII", "Louis XVIII"),
        ("sesenta", "setenta"),
        ("vitamine", "vitamine A"),
        ("LAN", "WAN"),
        ("CSMA/CA", "CSMA/CD"),
        ("C", "C++"),
        ("síncrono", "asíncrono"),
        ("microeconomía", "macroeconomía"),
        ("persistente", "no-persistente"),
        ("", "Pila"),
        ("la", "La pila"),
    ],
)
def test_these_do_not(typed, right):
    assert not matches(typed, right)
