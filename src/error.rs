//! The one error type.

use std::fmt;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose move it is after an [`Error`].
///
/// ```
/// use weightsmith::{ErrorKind, Weights};
///
/// assert_eq!(Weights::parse("{").unwrap_err().kind(), ErrorKind::Input);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input was wrong, and the message says how to mend it.
    Input,
    /// Something broke while running, such as a disk or an outside program.
    Failure,
    /// The work was cancelled.
    Interrupted,
}

/// A message for a person: the place, what was wrong and what would be right.
///
/// ```
/// let error = weightsmith::Error::failure("the engine crashed");
/// assert_eq!(error.to_string(), "the engine crashed");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    is_of_surroundings: bool,
}

impl Error {
    /// An error in what the caller gave.
    pub fn input(message: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Input, message: message.to_string(), is_of_surroundings: false }
    }

    /// A failure while running.
    pub fn failure(message: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Failure, ..Self::input(message) }
    }

    /// What cancelled work returns.
    pub fn interrupted() -> Self {
        Self { kind: ErrorKind::Interrupted, ..Self::input("interrupted") }
    }

    /// A failure of the disk or the cluster, for which no game is to blame.
    pub(crate) fn of_surroundings(message: impl fmt::Display) -> Self {
        Self { is_of_surroundings: true, ..Self::failure(message) }
    }

    pub(crate) fn is_of_game(&self) -> bool {
        self.kind == ErrorKind::Failure && !self.is_of_surroundings
    }

    /// The kind of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[cfg(feature = "web")]
    pub(crate) fn is_at(&self, place: &str) -> bool {
        self.message.strip_prefix(place).is_some_and(|rest| rest.starts_with(": "))
    }

    /// Puts the place (a file, a line, a key) before the message.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        // A config, its game and its weights may all have one name.
        let place = format!("{place}: ");
        let message = self.message.strip_prefix(&place).unwrap_or(&self.message);
        Self { message: place + message, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Names the place of an error on its way up.
pub(crate) trait At<T> {
    fn at(self, place: impl fmt::Display) -> Result<T>;
}

impl<T> At<T> for Result<T> {
    fn at(self, place: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.at(place))
    }
}

/// Returns an input error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::input(format_args!($($message)*)))
    };
}
pub(crate) use refuse;
