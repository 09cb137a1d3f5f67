#include "core/layout/layout.h"
