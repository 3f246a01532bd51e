"""The projects that the benchmarks run in. Each is built once, and stays for the next run."""

import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from tests.lab.harness.projects import prepare_project
from tests.lab.harness.scenario import load
from tests.lab.harness.site import HOME, api, environment, wait_until, write_clouds
from tests.lab.harness.stacks import Stack, request_body, write_files

TEMPLATE = "template.yaml"
_STACKS_AT_ONCE = 2
_SERVERS_AT_ONCE = 50
_QUOTAS = {
    "network": {"port": 500, "security_group": 50, "security_group_rule": 500},
    "compute": {"instances": -1, "cores": -1, "ram": -1},
    "block-storage": {"volumes": 100, "gigabytes": 10_000},
}


def _resource(type_name, depends_on=(), **properties):
    return {"type": f"OS::{type_name}", "properties": properties, "depends_on": list(depends_on)}


def _server(flavor, network="private"):
    return _resource(
        "Nova::Server",
        image="cirros",
        flavor=flavor,
        flavor_update_policy="REPLACE",
        networks=[{"network": network}],
    )


def _group(member, count=2):
    return _resource("Heat::ResourceGroup", count=count, resource_def=member)


SERVER = {"server": _server({"get_param": "flavor"})}
PORT = {"vip": _resource("Neutron::Port", network="private")}
VOLUME = {"data": _resource("Cinder::Volume", size=2)}
SITE = VOLUME | {
    "net": _resource("Neutron::Net"),
    "subnet": _resource("Neutron::Subnet", network={"get_resource": "net"}, cidr="192.0.2.0/24"),
    "firewall": _resource("Neutron::SecurityGroup"),
    "server": _server("m1.tiny", {"get_resource": "net"}) | {"depends_on": "subnet"},
}
POOL = {
    "pool": _resource(
        "Heat::AutoScalingGroup", min_size=0, max_size=1, resource={"type": "OS::Neutron::Router"}
    ),
    "grow": _resource(
        "Heat::ScalingPolicy",
        auto_scaling_group_id={"get_resource": "pool"},
        adjustment_type="change_in_capacity",
        scaling_adjustment=1,
    ),
}
GATEWAY = PORT | VOLUME | {"router": _resource("Neutron::Router", ["vip", "data"])}
JOBS = {"jobs": _group({"type": "OS::Heat::TestResource", "properties": {"fail": True}})}
KEYS = {"keys": _group({"type": "OS::Heat::RandomString"})}
ARCHIVE = {"data": _resource("Cinder::Volume", size=900)}
WAIT = {
    "handle": _resource("Heat::WaitConditionHandle"),
    "ready": _resource("Heat::WaitCondition", handle={"get_resource": "handle"}, timeout=1),
}


def _files(resources, flavor=None):
    """A template of at least eight resources, with the default of its parameter `flavor`."""
    settings = {f"setting{n}": _resource("Heat::Value", value=n) for n in range(8 - len(resources))}
    parameters = {"parameters": {"flavor": {"type": "string", "default": flavor}}} if flavor else {}
    return {TEMPLATE: parameters | {"resources": resources | settings}}


def _files_of(scenario_name):
    scenario = load(scenario_name)
    return {TEMPLATE: scenario.template} | scenario.files


def scripted_servers(members, script):
    """One server with its script, or a group of nested stacks that each have one."""
    server = _resource(
        "Nova::Server",
        flavor="m1.tiny",
        image="cirros",
        networks=[{"network": "private"}],
        user_data_format="RAW",
        user_data={"get_resource": "config"},
    )
    node = {"config": _resource("Heat::SoftwareConfig", config=script), "server": server}
    pool = {"pool": _group({"type": "node.yaml"}, members)}
    return {TEMPLATE: {"resources": pool if members else node}, "node.yaml": {"resources": node}}


def _physical_id(stack, name):
    return stack.resources()[name]["physical_resource_id"]


def _delete_port(stack):
    stack.api.call("DELETE", "network", f"/ports/{_physical_id(stack, 'vip')}")


def _delete_server(stack):
    stack.api.call("DELETE", "compute", f"/servers/{_physical_id(stack, 'server')}")


def _mark_unhealthy(stack):
    stack.call("PATCH", "/resources/vip", {"mark_unhealthy": True})


def _replace_server(stack):
    stack.operate("PATCH", body={"parameters": {"flavor": "m1.huge"}})


def _scale_up(stack):
    pool = Stack.find(stack.api, _physical_id(stack, "pool"))
    stack.call("POST", "/resources/grow/signal")
    wait_until(lambda: pool.status() == "UPDATE_FAILED", f"{stack.name} to fail to grow")


def _fail_script(stack):
    def has_started():
        return stack.resources().get("setup", {}).get("physical_resource_id")

    wait_until(has_started, f"{stack.name} to start its script")
    output = {"deploy_stderr": 'ERROR: column "price" already exists', "deploy_status_code": 3}
    stack.call("POST", "/resources/setup/signal", output)
    stack.wait()


@dataclass(frozen=True)
class Sort:
    files: dict
    is_broken: bool = True
    damage: Callable[[Stack], None] | None = None
    ends_by_itself: bool = True


SORTS = {
    "settings": Sort(_files({}), is_broken=False),
    "endpoint": Sort(_files(PORT), is_broken=False),
    "secrets": Sort(_files(KEYS), is_broken=False),
    "site": Sort(_files(SITE), is_broken=False),
    "shop": Sort(_files_of("healthy"), is_broken=False),
    "single": Sort(scripted_servers(0, "echo one"), is_broken=False),
    "pool": Sort(scripted_servers(10, "echo one"), is_broken=False),
    "gateway": Sort(_files(GATEWAY)),
    "analytics": Sort(_files(SERVER, "m1.huge")),
    "archive": Sort(_files(ARCHIVE)),
    "batch": Sort(_files(JOBS)),
    "boot": Sort(_files(WAIT)),
    "proxy": Sort(_files(PORT), damage=_delete_port),
    "cache": Sort(_files(SERVER, "m1.tiny"), damage=_delete_server),
    "mail": Sort(_files(PORT), damage=_mark_unhealthy),
    "resize": Sort(_files(SERVER | PORT | VOLUME, "m1.tiny"), damage=_replace_server),
    "autoscale": Sort(_files(POOL), damage=_scale_up),
    "migrate": Sort(
        _files_of("deployment-script-failed"), damage=_fail_script, ends_by_itself=False
    ),
    "deep": Sort(_files_of("five-levels-down")),
}


@dataclass(frozen=True)
class Project:
    name: str
    counts: dict[str, int]
    """How many stacks of each sort, in the order in which they are built."""
    routers: int = 0
    """The quota, which is what breaks `gateway` and `autoscale`."""
    servers: int = 0
    """How many it has in all. Those that no stack makes have no network."""
    is_hostless: bool = False
    """Whether those are only called ACTIVE, as the lab's one host cannot run hundreds."""

    @property
    def stacks(self) -> dict[str, Sort]:
        return {
            f"{sort}-{number}": SORTS[sort]
            for sort, count in self.counts.items()
            for number in range(1, count + 1)
        }

    @contextmanager
    def deployed(self):
        """Builds what is missing, and gives the environment of the project's member."""
        with FileLock(HOME / f"{self.name}.lock"):
            self._build()
        with tempfile.TemporaryDirectory() as folder:
            yield environment(clouds_file=write_clouds(Path(folder), self.name))

    def scaled_to(self, size):
        """About so many stacks, in the same shares. Another size has a project of its own."""
        if size == len(self.stacks):
            return self
        counts = {sort: round(n * size / len(self.stacks)) or 1 for sort, n in self.counts.items()}
        return replace(self, name=f"{self.name}-{size}", counts=counts)

    def count_servers(self):
        return len(api("member", self.name).get("compute", "/servers")["servers"])

    def _build(self):
        prepare_project(
            self.name, _QUOTAS | {"network": _QUOTAS["network"] | {"router": self.routers}}
        )
        member = api("member", self.name)
        there = {stack["stack_name"] for stack in member.get("orchestration", "/stacks")["stacks"]}
        missing = [n for n in self.stacks if n not in there or _unfinished(member, n).exists()]
        with ThreadPoolExecutor(_STACKS_AT_ONCE) as pool:
            list(pool.map(lambda name: _make(member, name, self.stacks[name]), missing))
        while (lacking := self.servers - self.count_servers()) > 0:
            image = _unplaceable_image(member) if self.is_hostless else "cirros"
            _boot(member, image, min(lacking, _SERVERS_AT_ONCE))
        if self.is_hostless:
            _call_active(member)


def _unfinished(member, name):
    """A file that outlives a build which was cut off, as the stack may then look whole."""
    return HOME / f"bench-{member.project_id}-{name}.unfinished"


def _make(member, name, sort):
    _unfinished(member, name).touch()
    if half_made := Stack.find(member, name):
        half_made.remove()
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), sort.files)
        stack = Stack.create(member, name, request_body(Path(folder, TEMPLATE)))
    if sort.ends_by_itself:
        stack.wait()
    if sort.damage:
        sort.damage(stack)
    _unfinished(member, name).unlink()


def _unplaceable_image(member):
    """It asks for a trait that no host has, so the servers can share the busy project's flavor."""
    name = "spare"
    if not member.get("image", f"/images?name={name}")["images"]:
        image = {"name": name, "disk_format": "raw", "container_format": "bare"}
        image["trait:HW_GPU_API_VULKAN"] = "required"
        image_id = member.call("POST", "image", "/images", image)["id"]
        member.call("PUT", "image", f"/images/{image_id}/file", name * 1000)
    return name


def _call_active(member):
    """A diagnosis lists only the servers that run, so those in ERROR would cost it nothing."""
    for server in member.get("compute", "/servers?name=spare&status=ERROR")["servers"]:
        reset = {"os-resetState": {"state": "active"}}
        api("admin").call("POST", "compute", f"/servers/{server['id']}/action", reset)


def _boot(member, image, count):
    flavors = {each["name"]: each["id"] for each in member.get("compute", "/flavors")["flavors"]}
    server = {
        "name": "spare",
        "flavorRef": flavors["m1.tiny"],
        "imageRef": member.get("image", f"/images?name={image}")["images"][0]["id"],
        "networks": "none",
        "min_count": count,
        "max_count": count,
    }
    member.call("POST", "compute", "/servers", {"server": server}, version="2.37", seconds=600)
    wait_until(
        lambda: not member.get("compute", "/servers?status=BUILD")["servers"], "the spare servers"
    )


BUSY = Project(
    "bench-busy",
    {
        "shop": 1,
        "analytics": 10,
        "resize": 6,
        "single": 1,
        "pool": 1,
        "migrate": 3,
        "gateway": 8,
        "archive": 4,
        "batch": 6,
        "boot": 4,
        "proxy": 5,
        "cache": 3,
        "mail": 3,
        "autoscale": 3,
        "site": 4,
        "endpoint": 7,
        "secrets": 4,
        "settings": 6,
        "deep": 1,
    },
    routers=1,
    servers=60,
)
FLEET = Project(
    "bench-fleet",
    {
        "gateway": 10,
        "analytics": 3,
        "archive": 3,
        "batch": 5,
        "boot": 4,
        "proxy": 6,
        "cache": 2,
        "mail": 3,
        "resize": 2,
        "autoscale": 2,
        "settings": 100,
        "endpoint": 30,
        "secrets": 24,
        "site": 6,
    },
).scaled_to(int(os.environ.get("BENCH_FLEET", "200")))
CROWDED = Project("bench-crowded", {"single": 1, "analytics": 1}, servers=600, is_hostless=True)
