"""Prometheus metrics. This is imported only when they are switched on."""

import math
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from bot.discord_io.client import Client

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)  # seconds


class Metrics:
    def __init__(self, bot: Client) -> None:
        self._bot, self.registry = bot, CollectorRegistry()
        self._commands = Counter(
            "derring_commands",
            "Commands, controls and forms, by how they ended",
            ["action", "outcome"],
            registry=self.registry,
        )
        self._seconds = Histogram(
            "derring_command_seconds",
            "From receiving a command until Discord has accepted the reply",
            buckets=_BUCKETS,
            registry=self.registry,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def observe(self, action: str, outcome: str, seconds: float) -> None:
        self._commands.labels(action, outcome).inc()
        self._seconds.observe(seconds)

    def collect(self) -> Iterator[Metric]:
        """What is read off the bot at each scrape, and so costs a command nothing."""
        bot, writer = self._bot, self._bot.engine.store.writer
        yield GaugeMetricFamily("derring_servers", "Servers on these shards", len(bot.guilds))
        yield GaugeMetricFamily("derring_writes_waiting", "Jobs in the queue", writer.waiting)
        yield CounterMetricFamily("derring_commits", "The writer's transactions", writer.batches)
        yield GaugeMetricFamily("derring_database_up", "The last write worked", not writer.failing)
        latency = GaugeMetricFamily(
            "derring_gateway_latency_seconds", "The last heartbeat's round trip", labels=["shard"]
        )
        for shard, seconds in bot.latencies:
            if math.isfinite(seconds):
                latency.add_metric([str(shard)], seconds)
        yield latency
