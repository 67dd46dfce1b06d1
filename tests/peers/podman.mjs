// The system's podman, with storage of its own and images that are made here from the system's BusyBox.
import assert from "node:assert/strict";
import fs from "node:fs";

const busybox = "/bin/busybox";

export class Podman {
  /**
   * Points hone and podman at private storage, through the sandbox's variables. `volumes` are mounted read-only
   * in every container. Those with a network share the test's, so call `confineToLoopback` first.
   */
  constructor(sandbox, { volumes = [] } = {}) {
    assert.ok(fs.existsSync(busybox), "install podman, runc and busybox-static, as .ci/run does");
    this.sandbox = sandbox;
    const folder = sandbox.path("../podman");
    // The defaults ask for more than a machine that is itself a container may have.
    const settings = `
      [containers]
      netns = "host"
      default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
      volumes = ${JSON.stringify(volumes.map((path) => `${path}:${path}:ro`))}
      [engine]
      runtime = "runc"
      cgroup_manager = "cgroupfs"
      events_logger = "none"
      lock_type = "file"
      tmp_dir = "${folder}/tmp"
      [network]
      network_config_dir = "${folder}/networks"`;
    const storage = `[storage]\ndriver = "vfs"\ngraphroot = "${folder}/images"\nrunroot = "${folder}/run"`;
    sandbox.write({ [`${folder}/containers.conf`]: settings, [`${folder}/storage.conf`]: storage });
    Object.assign(sandbox.env, {
      HONE_CONTAINERS: "podman",
      CONTAINERS_CONF: `${folder}/containers.conf`,
      CONTAINERS_STORAGE_CONF: `${folder}/storage.conf`,
      PATH: `${sandbox.env.PATH}:/usr/sbin`,
    });
  }

  run(...words) {
    return this.sandbox.run("podman", words, { status: 0 }).stdout.trim();
  }

  /** The names of all containers, running or not. */
  get containers() {
    return this.run("ps", "--all", "--format={{.Names}}").split("\n").filter(Boolean);
  }

  /** Makes an image and returns its name. `programs` is `{ name: script }`, for its /bin. */
  makeImage(name, { user = "0:0", programs = {} } = {}) {
    const { sandbox } = this;
    const root = sandbox.path("../podman/roots", name);
    sandbox.write({ [`${root}/etc/passwd`]: "root:x:0:0::/root:/bin/sh\nguest:x:1000:1000::/:/bin/sh\n" });
    for (const applet of sandbox.run(busybox, ["--list"]).stdout.split("\n")) {
      if (applet !== "" && applet !== "busybox") sandbox.link(`${root}/bin/${applet}`, "busybox");
    }
    fs.copyFileSync(busybox, `${root}/bin/busybox`);
    for (const [program, script] of Object.entries(programs)) {
      fs.writeFileSync(`${root}/bin/${program}`, script, { mode: 0o755 });
    }
    fs.mkdirSync(`${root}/tmp`);
    fs.chmodSync(`${root}/tmp`, 0o1777);
    sandbox.run("tar", ["--owner=0", "--group=0", "-cf", `${root}.tar`, "-C", root, "."], { status: 0 });
    this.run("import", `--change=USER=${user}`, "--change=ENV=PATH=/bin", `${root}.tar`, `localhost/${name}`);
    return `localhost/${name}`;
  }
}
