"""Train the network on what `examples` made, and write its weights as small whole numbers.

    python -m bench.photos.train EXAMPLES_FOLDER service/patchwork_doodle/photos/weights.npz

It needs PyTorch, which nothing else here does. The last state is kept in the folder, and a second
run carries on from it.

The weights that we ship know only the project's simulator. They took about 20 minutes of one core:

    python -m bench.photos.examples digits.npz MNIST/ examples/
    python -m bench.photos.examples digits.npz MNIST/ examples/ --part tune --files 1
    python -m bench.photos.train examples/ weights.npz
    python -m bench.photos.train examples/ weights.npz --steps 4500 --rate 0.003
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from patchwork_doodle.photos.network import CONTRAST, LAYERS, MID_GREY, UNIT, WEIGHT_UNIT

BATCH = 128


def build():
    layers, inputs = [], 3
    for kernel, stride, padding, outputs in LAYERS[:-1]:
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
        layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        inputs = outputs
    layers += [nn.Conv2d(inputs, LAYERS[-1][-1], 1), nn.Flatten()]
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def load(folder, part):
    files = [np.load(path) for path in sorted(folder.glob(f"{part}-*.npz"))]
    return [torch.from_numpy(np.concatenate([f[key] for f in files])) for key in files[0]]


def as_input(squares):
    return (squares.permute(0, 3, 1, 2).float() - MID_GREY) * (CONTRAST / UNIT)


def vary(values):
    """Other colours, contrast and place, so that a square is not seen twice the same."""
    count = len(values)
    white = (230 - MID_GREY) * CONTRAST / UNIT
    mix = torch.eye(3)[torch.randperm(3)] if torch.rand(1) < 0.5 else torch.eye(3)
    mix = mix * torch.exp(0.18 * torch.randn(count, 1, 1)) + 0.04 * torch.randn(count, 3, 3)
    pixels = (values.permute(0, 2, 3, 1) - white).reshape(count, -1, 3) @ mix
    pixels = pixels.reshape(count, 40, 40, 3) + white + 0.06 * torch.randn(count, 1, 1, 1)
    return pixels.roll(torch.randint(-1, 2, (2,)).tolist(), (1, 2)).permute(0, 3, 1, 2)


def loss_of(outputs, labels):
    classes, stars = labels[:, 0].long(), labels[:, 1].float()
    named = functional.cross_entropy(outputs[:, :-1], classes, label_smoothing=0.002)
    return named + functional.binary_cross_entropy_with_logits(outputs[:, -1], stars)


def train(model, squares, labels, steps, rate, state):
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.08, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    batches, running = [], 0.0
    for step in range(1, steps + 1):
        batches = batches or list(torch.randperm(len(labels)).split(BATCH)[:-1])
        batch = batches.pop()
        loss = loss_of(model(vary(as_input(squares[batch]))), labels[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        running += loss.item()
        if step % 500 == 0:
            print(f"{step}: loss {running / 500:.3f}, {time.process_time():.0f} s", flush=True)
            running = 0.0
            torch.save(model.state_dict(), state)


def export(model, path):
    """Fold each normalisation into its convolution, and round to a byte a weight."""
    convolutions = [layer for layer in model if isinstance(layer, nn.Conv2d)]
    norms = [layer for layer in model if isinstance(layer, nn.BatchNorm2d)]
    folded = [*map(nn.utils.fuse_conv_bn_eval, convolutions, norms), convolutions[-1]]
    arrays = {}
    for index, layer in enumerate(folded):
        weights = layer.weight.detach().permute(2, 3, 1, 0).flatten(end_dim=2).numpy() * WEIGHT_UNIT
        scales = np.ceil(np.abs(weights).max(axis=0) / 127).clip(1)
        arrays[f"weights_{index}"] = np.round(weights / scales).astype(np.int8)
        arrays[f"scales_{index}"] = scales.astype(np.int32)
        arrays[f"biases_{index}"] = np.round(layer.bias.detach().numpy() * UNIT).astype(np.int32)
    np.savez_compressed(path, **arrays)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--steps", type=int, default=2500)
    parser.add_argument("--rate", type=float, default=0.004)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.steps)
    model, state = build(), options.examples / "state.pt"
    if state.exists():
        model.load_state_dict(torch.load(state, weights_only=True))
    train(model, *load(options.examples, "train"), options.steps, options.rate, state)
    torch.save(model.state_dict(), state)
    export(model.eval(), options.weights)
    squares, labels = load(options.examples, "tune")
    with torch.no_grad():
        outputs = torch.cat([model(as_input(batch)) for batch in squares.split(BATCH)])
    right = (outputs[:, :-1].argmax(dim=1) == labels[:, 0]).float().mean()
    print(f"Other writers: loss {loss_of(outputs, labels):.3f}, {right:.1%} of squares right")


if __name__ == "__main__":
    main()
