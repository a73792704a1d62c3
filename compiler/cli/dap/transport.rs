//! The protocol's messages, on standard input and output.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use crate::{Failure, files};

const LONGEST_MESSAGE: u64 = 16 << 20;

/// The requests as they come, so that they can be seen while the program runs.
pub fn requests() -> Receiver<io::Result<Value>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        let mut messages = std::iter::from_fn(|| read(&mut input).transpose());
        messages.try_for_each(|message| sender.send(message))
    });
    receiver
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Value>> {
    let (mut input, mut length) = (input.take(LONGEST_MESSAGE), None);
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(None);
        }
        match header.trim_end().split_once(':') {
            Some(("Content-Length", number)) => length = number.trim().parse().ok(),
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or_else(|| io::Error::other("it has no Content-Length"))?;
    Ok(Some(serde_json::from_reader(input.take(length))?))
}

#[derive(Default)]
pub struct Client {
    sent: u64,
}

impl Client {
    pub fn respond(
        &mut self,
        request: &Value,
        result: Result<Value, String>,
    ) -> Result<(), Failure> {
        let mut response = json!({
            "type": "response",
            "request_seq": request["seq"],
            "command": request["command"],
            "success": result.is_ok(),
        });
        match result {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        self.send(response)
    }

    pub fn tell(&mut self, event: &str, body: Value) -> Result<(), Failure> {
        self.send(json!({ "type": "event", "event": event, "body": body }))
    }

    fn send(&mut self, mut message: Value) -> Result<(), Failure> {
        self.sent += 1;
        message["seq"] = self.sent.into();
        let text = message.to_string();
        files::print(format!("Content-Length: {}\r\n\r\n{text}", text.len()))
    }
}
