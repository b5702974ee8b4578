//! An ssh server on loopback, with keys, settings and a home folder of its own.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};

use crate::common::{BINARY, Desk, has_tool};

/// sshd insists on being started by its whole path, and is not on most users' PATH.
const SSHD: &str = "/usr/sbin/sshd";

pub struct SshServer {
    desk: Arc<Desk>,
    state: Arc<Mutex<Connections>>,
}

#[derive(Default)]
struct Connections {
    is_cut: bool,
    open: Vec<(TcpStream, Child)>,
}

impl SshServer {
    /// `None` where a tool is missing.
    pub fn start() -> Option<SshServer> {
        [SSHD, "ssh", "ssh-keygen"].into_iter().all(has_tool).then_some(())?;
        let (desk, listener) = (Arc::new(Desk::new()), TcpListener::bind("127.0.0.1:0").unwrap());
        configure(&desk, listener.local_addr().unwrap().port());
        let mut check = Command::new(SSHD);
        let check = check.arg("-tf").arg(desk.path("sshd_config")).output().unwrap();
        let complaint =
            format!("a usable sshd ({})", String::from_utf8_lossy(&check.stderr).trim());
        (check.status.success() || has_tool(&complaint)).then_some(())?;

        let server = SshServer { desk, state: Arc::default() };
        let (config, state) = (server.desk.path("sshd_config"), server.state.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mut state = state.lock().unwrap();
                if !state.is_cut {
                    let sshd = serve(&stream, &config);
                    state.open.push((stream, sshd));
                }
            }
        });
        Some(server)
    }

    /// As `parallel --sshlogin` takes it.
    pub fn login(&self) -> String {
        format!("ssh -F {} far", self.desk.path("ssh_config").display())
    }

    pub fn home(&self) -> PathBuf {
        self.desk.path("home")
    }

    /// Drops every connection, and takes no more.
    pub fn cut(&self) {
        let mut state = self.state.lock().unwrap();
        state.is_cut = true;
        for (stream, mut sshd) in state.open.drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
            let _ = sshd.wait();
        }
    }

    pub fn reconnect(&self) {
        self.state.lock().unwrap().is_cut = false;
    }
}

impl Drop for SshServer {
    fn drop(&mut self) {
        self.cut();
    }
}

/// One sshd for each connection, as under inetd, so that the port is never free to be taken.
fn serve(stream: &TcpStream, config: &Path) -> Child {
    let socket = || OwnedFd::from(stream.try_clone().unwrap());
    let mut sshd = Command::new(SSHD);
    sshd.arg("-iqf").arg(config).stdin(socket()).stdout(socket()).spawn().unwrap()
}

fn configure(desk: &Desk, port: u16) {
    for key in ["host_key", "user_key"] {
        let mut make = desk.command("ssh-keygen");
        assert!(make.args(["-qt", "ed25519", "-N", "", "-f", key]).status().unwrap().success());
    }
    desk.write("known_hosts", format!("far {}", desk.read("host_key.pub")));
    std::fs::create_dir_all(desk.path("home/bin")).unwrap();
    symlink(BINARY, desk.path("home/bin/gridfuzz")).unwrap();
    let fill = |template: &str| {
        (template.replace("@FOLDER@", desk.path("").to_str().unwrap()))
            .replace("@PORT@", &port.to_string())
            .replace("@PATH@", &std::env::var("PATH").unwrap())
            .replace("@CACHE@", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))
    };
    desk.write("ssh_config", fill(include_str!("ssh_config")));
    desk.write("sshd_config", fill(include_str!("sshd_config")));
}
