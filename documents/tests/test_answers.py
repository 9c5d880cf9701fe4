import pytest
from django.core.management import execute_from_command_line
from hypothesis import given
from hypothesis import strategies as st

from documents.answers import Verdict, judge, matches
from documents.text import one_line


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


def cases(text):
    """A line is a key, then what is typed for it."""
    rows = ([cell.strip() for cell in line.split(" | ")] for line in text.strip().splitlines())
    return [(key, typed) for key, *answers in rows for typed in answers]


RIGHT = cases("""
    Capa de transporte | capa del transporte | la capa transporte | CAPAS DE TRANSPORTE
    Luz | las luces | LUCES
    Ecuación de segundo grado | ecuaciones de 2º grado | ecuacion segundo grado
    Red de dos capas | una red de 2 capas
    Voz sobre IP | voz por ip
    Commutation de paquets | commutation par paquets | la commutation des paquets
    Cheval | les chevaux
    Château d'eau | chateaux d’eau | chateau eau | château à eau
    L’Œil | oeil | les yeux | L'ŒIL
    Ohm's law | ohms law | the Ohm law
    Analysis | analyses
    Mitochondria | a mitochondrion
    Leaf | leaves
    Matrix | matrices
    Battery | batteries
    Virus | viruses
    Vitamin A deficiency | vitamin a deficiency
    Go-Back-N | go back n | gobackn | Go back-N
    Point-to-Point Protocol | point to point protocol
    1-persistente | 1 persistente | uno persistente
    COVID-19 | covid 19 | covid19
    Full-dúplex | fullduplex | full duplex.
    U.S.A. | USA | usa
    LAN | lan | LANs | una LAN
    bit MF | bit mf
    pH | ph
    CSMA/CD | csma/cd | CSMA / CD
    Research & development | research and development
    Parada y espera | parada & espera
    Eureka! | eureka | ¡Eureka!
    23 | veintitres | veintitrés | twenty-three | vingt-trois | 23.0 | Twenty three
    97 | quatre-vingt-dix-sept | nonante-sept | noventa y siete
    0 | zero | zéro | cero | 0,0
    1 | one | uno | un | une
    21 | vingt et un | veintiuno
    100 | cien | a hundred | one hundred | cent
    2 000 000 | dos millones | 2.000.000 | 2,000,000 | 2000000
    1.234,5 | 1,234.50 | 1234.5 | 1 234,5
    0.5 | ,5 | .50 | cero coma cinco
    -5 | −5 | minus five | menos cinco | - 5
    50 % | 50% | fifty percent | cincuenta por ciento | 50 pour cent
    Felipe II | felipe 2 | Felipe segundo | felipe ii
    Louis XIV | louis quatorze | Louis 14
    First law | 1st law | the first law
    Deuxième loi | 2e loi | deuxieme loi | 2ème loi
    2³ | 2^3 | 2**3 | 2^(3)
    10⁻³ | 10^-3 | 10^{-3}
    H₂O | h2o
    C₆H₁₂O₆ | c6h12o6
    8 bit | 8 bits | ocho Bits
    Test A/B | test a/b
    6,02 × 10²³ | 6.02 x 10^23 | 6'02·10^23
    Three-way handshake | 3-way handshake
    Tercera forma normal | 3a forma normal | 3.ª forma normal
    Rock 'n' roll | rock n roll
    Na⁺ | Na+
    ½ | 1/2
    E = mc² | e=mc^2
    x ≤ 3 | x<=3
    3 × 4 | 3*4 | 3·4
    10 MW | 10MW | diez MW | ten MW
    5 µm | 5 μm
    2 mL | 2 ml
    100 °C | 100ºC | 100°C
    9,8 m/s² | 9.80 m/s^2
    3 metros | tres METROS
    vector<int> | Vector <int>
    C++ | c++
    Москва | москва
    1789 | en 1789 | in 1789.
""")
CLOSE = cases("""
    Protocolo | portocolo | protocolp | portocolos | protocolo seguro
    Mitochondrie | mitocondrie | mitochondire
    Red | rde
    Semi-dúplex | semiduplx
    Fibra óptica | fibra | fibar optica | cable de fibra óptica
    Sliding window protocol | sliding window
    Par trenzado | trenzado
    Thé vert | vert
    Vitamin A | vitamin
    Vitamin A deficiency | vitamin deficiency
    in-order | order
    sulfato | sulfito
    alkane | alkene
    HTTP | https | HTTPS
    HTTPS | http
    ICMP | IGMP
    CSMA/CD | csma cd
    IEEE 802.3 | 802.3
    5 kg | 5 | 5 KG
    8 Mb | 8 MB | 8 mb
    100 Mbps | 100 MBps | 100 mbps
    MW | mW
    kHz | KHz | khz
    3 m/s | 3 m/S
    50 % | 50
""")
WRONG = cases("""
    Protocolo | trama | el | protocolo de red local
    La pila | la
    síncrono | asíncrono
    hypertonic | hypotonic
    LAN | WAN
    sesenta | setenta
    sixty | sixteen | six
    tercero | tres
    Louis XVIII | Louis XXIII | Louis 17
    cromosoma X | cromosoma 10 | cromosoma Y
    x | 10
    IPv6 | IPv4
    802.11 | 802.1 | 80211
    1.5 | 15 | 1.500 | 1 5
    12 | 1 2 | 1,2 | -12
    -5 | 5 | +5
    3² | 32 | 3 | 3₂ | 3*2
    x² | x2 | x³ | 2x
    10⁻³ | 10³ | 10-3
    1½ | 11/2
    7/2 | 7-2 | 72 | 7 2 | 2/7
    a+b | a-b | ab | b | +b
    a (b + c) | (b + c)
    a - b | b | -b | ab
    (a+b)*c | a+b*c
    [0, 1] | (0, 1) | [0, 1)
    x = 1 | x ≠ 1 | x < 1
    5! | 5
    f'(x) | f(x)
    1:2 | 1 2 | 12
    C | C++ | C#
    Cl- | Cl | Cl+
    10 ms | 10 m | 10 s
    5 $ | 5 €
    sin conexión | con conexión de red
""")


@pytest.mark.parametrize(
    ("key", "typed", "verdict"),
    [
        *((*case, "right") for case in RIGHT),
        *((*case, "close") for case in CLOSE),
        *((*case, "wrong") for case in WRONG),
    ],
)
def test_verdicts(key, typed, verdict):
    assert judge(typed, [key]).verdict == verdict


@pytest.mark.parametrize(
    ("typed", "keys", "wrong", "verdict"),
    [
        ("concentradores", ["Hub", "Concentrador"], [], "right"),
        ("los nitritos", ["Nitrato"], ["Nitrito"], "wrong"),
        ("persistente", ["no-persistente"], ["persistente"], "wrong"),
        ("Switch", ["Puente", "Switch"], ["Switch"], "right"),
        ("Co", ["CO"], ["Co"], "wrong"),
        ("CO", ["CO"], ["Co"], "right"),
        ("co", ["CO"], ["Co"], "close"),
        ("Papa", ["papá"], ["papa"], "wrong"),
        ("esposas", ["esposa"], ["esposas"], "wrong"),
        ("", ["Pila", ""], [], "wrong"),
    ],
)
def test_accepted_answers_are_right_and_known_wrong_ones_never(typed, keys, wrong, verdict):
    assert judge(typed, keys, wrong=wrong).verdict == verdict


def test_a_slip_is_named_unless_it_could_as_well_be_of_a_wrong_answer():
    assert judge("Fibra ótpica", ["fibra óptica"]).slips == ("otpica",)
    assert judge("trame", ["Trama"], wrong=["Tramo"]) == ("close", ())
    assert judge("fibra", ["fibra óptica"]) == ("close", ())


@pytest.mark.slow
@given(st.text(max_size=30), st.text(max_size=30))
def test_any_text_gets_a_verdict_and_a_key_is_its_own_answer(typed, key):
    assert judge(typed, [key]).verdict in Verdict
    assert judge(key, [key]).verdict == ("right" if one_line(key) else "wrong")


def test_the_command_gives_a_line_for_each_answer_and_takes_minus_signs(capsys):
    execute_from_command_line(["manage.py", "check_answer", "-x/2", "-x / 2", "x/2", "-x/2 metres"])

    assert capsys.readouterr().out.split() == ["right", "wrong", "close"]


def test_the_model_labelled_samples(samples):
    allowed = {"right": {"right"}, "close": {"close", "right"}, "not right": {"close", "wrong"}}
    lines = (samples / "answers.tsv").read_text("utf-8").splitlines()[1:]

    for key, typed, label in (line.split("\t") for line in lines):
        assert judge(typed, [key]).verdict in allowed[label], (key, typed)
