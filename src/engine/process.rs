//! An engine's process, whose lines are read with a deadline. It ends when this is dropped.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

const MAX_LINE_BYTES: u64 = 64 << 10;
const TIME_TO_QUIT: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    /// A thread writes them, since an engine that hangs reads nothing.
    commands: Sender<String>,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // In a group of its own, Ctrl-C does not look like a crash, and a wrapper's children can be ended too.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let ((commands, queue), (sender, lines)) = (channel::<String>(), sync_channel(256));
        let mut process = Self { child: command.spawn()?, commands, lines };
        let (mut input, output) = process
            .child
            .stdin
            .take()
            .zip(process.child.stdout.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        std::thread::Builder::new()
            .spawn(move || queue.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
        std::thread::Builder::new().spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(process)
    }

    /// If the engine has gone, the next read says so.
    pub fn send(&self, command: &str) {
        let _ = self.commands.send(format!("{command}\n"));
    }

    pub fn read(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.lines.recv_timeout(patience)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("stop\nquit");
        let deadline = Instant::now() + TIME_TO_QUIT;
        while deadline
            .checked_duration_since(Instant::now())
            .is_some_and(|left| self.read(left).is_ok())
        {}
        // It has not been waited for, so its number cannot be another's yet.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
