//! Sending an answer, unless it could only cost a penalty.

pub mod guards;
