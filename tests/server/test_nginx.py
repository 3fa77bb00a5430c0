"""The manual's nginx example, run by a real nginx on loopback."""

import re
import shutil
import socket
import subprocess
import time

import httpx
import pytest

from tests.support.servers import ROOT

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
CODE = "secretcode23"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def configure(folder, port, jumpsick_port):
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    example = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    example = example.replace("listen 443", f"listen 127.0.0.1:{port}")
    example = example.replace(":8420", f":{jumpsick_port}")
    example = example.replace("/etc/ssl/jumpsick", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log notice; events {}"
        f"http {{ access_log access.log; {temporary} {example} }}"
    )
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=jumpsick.example.org"
    certify += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)


@pytest.mark.server
@pytest.mark.skipif(not NGINX, reason="Install nginx to run this.")
def test_no_link_reaches_nginxs_logs_while_jumpsick_is_down(tmp_path):
    port = free_port()
    with socket.socket() as down:  # Bound but not listening, so it refuses every connection.
        down.bind(("127.0.0.1", 0))
        configure(tmp_path, port, down.getsockname()[1])
        nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"])
        try:
            while not (tmp_path / "nginx.pid").exists():
                assert nginx.poll() is None
                time.sleep(0.05)
            origin = f"https://127.0.0.1:{port}"
            link = f"{origin}/p/{CODE}/"
            with httpx.Client(verify=False, trust_env=False) as phone:
                assert phone.get(link).status_code == 502
                icon = phone.get(f"{origin}/favicon.ico", headers={"Referer": link})
                assert icon.status_code == 502
        finally:
            nginx.terminate()
            nginx.wait()
    assert CODE not in (tmp_path / "error.log").read_text()
    assert CODE not in (tmp_path / "access.log").read_text()
