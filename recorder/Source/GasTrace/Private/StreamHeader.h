#pragma once

#include "Writer/CaptureEvents.h"

class UWorld;

namespace GasTrace
{
/** World has a net driver. Serial counts this process's recordings. */
FCaptureHeader DescribeStream(const UWorld& World, int Serial);
}
