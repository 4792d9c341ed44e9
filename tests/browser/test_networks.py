"""Phones that are not on the host's loopback: behind a real HTTPS proxy, and on its network."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.firefox import until
from tests.browser.phones import join_link, sit, tap, unfold
from tests.library import sheets

ROOT = Path(__file__).parents[2]
MANUAL = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/network.md").read_text("utf-8"), re.S)[1]
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; scgi_temp_path .; uwsgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        {settings}
    }}
}}
"""
CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
# With no IPv6 addresses: they settle a second or two later, and Chromium drops what it is loading.
NETWORK = """
{ip} link set lo up
{ip} link add wlan0 type veth peer name vboxnet0
{ip} address add 10.7.7.20/24 dev wlan0
{ip} address add 192.168.56.1/24 dev vboxnet0
{ip} link set wlan0 addrgenmode none
{ip} link set vboxnet0 addrgenmode none
{ip} link set wlan0 up
{ip} link set vboxnet0 up
"""


@pytest.fixture
def behind_nginx(program, own_server, tmp_path):
    nginx, started = program("nginx"), []
    make = [program("openssl"), *CERTIFICATE.split()]
    subprocess.run(make, cwd=tmp_path, check=True, capture_output=True)

    def start(settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
            server = own_server("first-conflict", "--public-url", f"https://127.0.0.1:{port}")
        settings = settings.replace(":8765", f":{server.port}")
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, settings=settings))
        started.append(psutil.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]))
        until((tmp_path / "nginx.pid").exists, lambda: "nginx did not start")
        return server

    yield start
    for each in started:
        each.terminate()
        each.wait()


def upload_a_sheet_with_a_picture(page):
    picture = sheets.block("Image", "", "data:image/png;base64," + "A" * 2_000_000)
    sheet = sheets.fari(6, [*sheets.fari_sections(), sheets.section("Portrait", picture)])
    unfold(page, "Make or import your own")
    page.get_by_label("Fari or Foundry").set_input_files(
        {"name": "zoe.json", "mimeType": "application/json", "buffer": json.dumps(sheet).encode()}
    )


def test_a_player_joins_and_imports_through_the_manuals_https_proxy(behind_nginx, open_page):
    gm = open_page(behind_nginx(MANUAL).link, phone=False)
    ana = sit(open_page, join_link(gm), "Ana", ignore_https_errors=True)
    assert ana.url.startswith("https://")
    heard = []
    ana.on("websocket", lambda line: line.on("framereceived", lambda frame: heard.append(frame)))
    ana.reload()
    upload_a_sheet_with_a_picture(ana)
    tap(ana, "Use this character")
    expect(gm.locator("#crew")).to_contain_text("Zoë played by Ana")
    until(lambda: ana.wait_for_timeout(50) or heard, lambda: "No WebSocket got through")
    assert {cookie["secure"] for cookie in ana.context.cookies()} == {True}


def test_a_proxy_at_its_defaults_passes_moves_and_is_named_when_it_refuses_a_file(
    behind_nginx, open_page
):
    server = behind_nginx("access_log off; location / { proxy_pass http://127.0.0.1:8765; }")
    gm = open_page(server.link, phone=False)
    ana = sit(open_page, join_link(gm), "Ana", ignore_https_errors=True)
    upload_a_sheet_with_a_picture(ana)
    expect(ana.locator("#toast")).to_contain_text("too large for the proxy")
    ana.locator("#ask .choice").first.click()
    expect(gm.locator("#crew")).to_contain_text("played by Ana")


def test_a_table_is_played_over_the_hosts_lan_address(program, tmp_path):
    """In a network namespace, so that nothing is sent on a real network."""
    if not shutil.which("unshare"):
        pytest.skip("Only Linux has network namespaces.")
    network = NETWORK.format(ip=shlex.quote(program("iproute2"))) + 'exec "$@"'
    inside = ["unshare", "--map-root-user", "--net", "sh", "-ec", network, "sh"]
    trial = subprocess.run([*inside, "true"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"A network namespace cannot be made here: {trial.stderr.strip()}")
    tests = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--basetemp", tmp_path]
    tests.append(Path(__file__).with_name("on_the_lan.py"))
    done = subprocess.run([*inside, *tests], cwd=ROOT, capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout + done.stderr
    assert done.returncode == 0, done.stdout
