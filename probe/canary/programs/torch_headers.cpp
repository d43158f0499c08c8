// What every extension includes.
#include <torch/extension.h>
