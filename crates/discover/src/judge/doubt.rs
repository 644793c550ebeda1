//! Why an arrow is not firm.

/// It displays as the end of "Not firm: …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Doubt {
    #[strum(to_string = "the evidence is weak")]
    Weak,
    #[strum(to_string = "it acts within one row, where direction is hard to tell")]
    Instant,
    #[strum(to_string = "the data speak for the reverse arrow too, and this may be its echo")]
    Echo,
    #[strum(
        to_string = "the two are jolted together and then go their own ways, as under an unrecorded common cause"
    )]
    Jolted,
    #[strum(to_string = "another variable explains the data nearly as well")]
    Rival,
    #[strum(to_string = "both are tied to a third variable, which may explain it")]
    Third,
    #[strum(to_string = "it is a small part of the law, as a flaw of the sensors could be")]
    Minor,
    #[strum(to_string = "something unrecorded may move both")]
    Driver,
    #[strum(to_string = "other kinds of law do without it")]
    OtherKind,
    #[strum(to_string = "only a part of the recording shows it")]
    Unsteady,
    #[strum(to_string = "the laws miss some pattern in the data, which it may stand in for")]
    Misfit,
    #[strum(to_string = "the two move so slowly that they could agree by chance")]
    Slow,
    #[strum(to_string = "the recording is short")]
    Short,
    #[strum(to_string = "simpler tests hardly show it")]
    Unconfirmed,
}
