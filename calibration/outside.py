"""Families that the corpus leaves out altogether. They only measure the judge."""

import numpy as np

from .dice import Array, Dice, Recording, integrated, leaky


def epidemics(r: Dice) -> Recording:
    """Weekly reported cases in towns between which people travel."""
    size, rows = r.count(3, 8), r.count(200, 800)
    graph, people = r.graph(size, 1.2), r.scales(2e4, 5e5, size)
    travel = np.eye(size) + graph * r.scales(0.03, 0.3, graph.shape)
    open_, ill, cases = 0.6 * people, 2e-3 * people, np.zeros((rows, size))
    contact = 0.9 * np.exp(0.1 * np.sin(2 * np.pi * np.arange(rows) / 52)[:, None] + 0.15 * r.normal(size=(rows, size)))
    for week in range(rows):
        new = r.poisson(open_ * -np.expm1(-contact[week] * ((ill / people) @ travel) - 1e-5))
        open_, ill = open_ - new + 0.03 * (people - open_ - ill), 0.5 * ill + new
        cases[week] = r.binomial(new, 0.3)
    return Recording(cases, graph)


def buildings(r: Dice) -> Recording:
    """The outdoor air, and rooms that share walls and are warmed by whoever is in them."""
    rooms, rows = r.count(2, 6), r.count(600, 2500)
    walls = r.graph(rooms, 1, mutual=1)
    walls |= walls.T
    is_outer = r.random(rooms) < 0.7
    air = 4 * np.sin(2 * np.pi * np.arange(rows) / 48) + 3 * r.wander(rows, 1, 100)[:, 0]
    through, out = walls * r.scales(0.02, 0.1, walls.shape), is_outer * r.scales(0.02, 0.08, rooms)
    heat = r.pulses(rows, rooms, r.scale(2, 10), 0.3) * r.scales(0.1, 0.5, rooms)
    x = integrated(
        lambda x, row: x @ through - (through.sum(0) + out + 0.02) * x + out * air[row], np.zeros(rooms), 1, heat
    )
    truth = np.zeros((rooms + 1, rooms + 1), bool)
    truth[0, 1:], truth[1:, 1:] = is_outer, walls
    return Recording(np.c_[air, x], truth, (0.005, 0.1))


def neurons(r: Dice) -> Recording:
    """Spikes of leaky integrate-and-fire cells, counted in bins."""
    size, rows, every = r.count(3, 10), r.count(800, 2500), r.count(2, 8)
    graph = r.graph(size, 1.3)
    synapses = graph * r.scales(0.1, 0.5, graph.shape) * np.where(r.random((size, 1)) < 0.75, 1, -1.5)
    drive, spikes = (
        r.uniform(0.03, 0.06, size) + 0.12 * r.normal(size=(rows * every, size)),
        np.zeros((rows * every, size)),
    )
    voltage, current = np.zeros(size), np.zeros(size)
    for row in range(2, len(spikes)):
        current = 0.6 * current + 0.4 * spikes[row - 2] @ synapses
        voltage = 0.93 * voltage + current + drive[row]
        spikes[row] = voltage > 1
        voltage *= 1 - spikes[row]
    return Recording(spikes.reshape(rows, every, size).sum(1), graph, (0.001, 0.01))


def reactors(r: Dice) -> Recording:
    """A stirred tank with a wavering feed, in which species turn into each other by Michaelis and Menten's law."""
    size, rows, step = r.count(3, 8), r.count(300, 1500), r.scale(0.1, 0.6)
    graph = r.graph(size, 1.1)
    most, half = graph * r.scales(0.4, 2, graph.shape), r.scales(0.5, 3, (size, 1))
    feed = r.scales(0.1, 1, size) * np.exp(0.5 * r.wander(rows, size, r.scale(1, 8)))

    def rate(x: Array, row: int) -> Array:
        turned = most * x[:, None] / (half + np.abs(x[:, None]))
        return np.asarray(feed[row] + turned.sum(0) - turned.sum(1) - 0.5 * x)

    return Recording(integrated(rate, np.ones(size), step, np.zeros((rows, size)), 4), graph, (0.005, 0.15))


def supplies(r: Dice) -> Recording:
    """Orders along a supply chain. Each firm forecasts its customers' orders, and refills its stock."""
    size, rows = r.count(3, 9), r.count(100, 700)
    graph, orders = r.graph(size, 1.1, cycles=0, mutual=0), np.zeros((rows, size))
    for j in range(size):
        demand = orders @ (graph[:, j] * r.uniform(0.3, 1, size)) + r.poisson(
            20 * np.exp(0.2 * r.wander(rows, 1, 4)[:, 0])
        )
        forecast, batch = leaky(demand, r.uniform(0.5, 0.9)), r.pick([1, 5, 10])
        wanted = np.roll(demand + r.count(1, 4) * np.diff(forecast, prepend=forecast[0]), r.count(1, 2))
        orders[:, j] = batch * np.round(np.maximum(wanted + r.normal(0, 4, rows), 0) / batch)
    return Recording(orders, graph)


def economies(r: Dice) -> Recording:
    """Quarterly means of sectors whose levels wander, and close their gaps to their suppliers, under one business cycle."""
    size, rows = r.count(3, 7), r.count(100, 300)
    graph = r.graph(size, 1.1)
    pull = graph * r.scales(0.03, 0.25, graph.shape) / np.maximum(1, graph.sum(0))
    pushes = r.normal(0.05, 1, (3 * rows, size)) + r.uniform(0, 0.4) * r.wander(3 * rows, 1, 12)
    x = integrated(lambda x, _: x @ pull - pull.sum(0) * x, np.zeros(size), 1, pushes)
    return Recording(x.reshape(rows, 3, size).mean(1), graph, (0.001, 0.03))
