#pragma once

#include "CoreMinimal.h"

// Not LogGasTrace: the analyzer reads every line of that category as an event.
DECLARE_LOG_CATEGORY_EXTERN(LogGasTraceRecorder, Log, All);
