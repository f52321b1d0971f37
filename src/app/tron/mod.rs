//! Jobs on tron.
