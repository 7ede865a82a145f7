#!/bin/sh
# `warpsim nvcc` as one word. It also works through a link of another name, such as nvcc or g++.
self=$(readlink -f -- "$0")
exec "${self%/*}/warpsim" nvcc "$@"
