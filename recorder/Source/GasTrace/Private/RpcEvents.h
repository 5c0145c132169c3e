#pragma once

#include "RecordingContext.h"

class UFunction;

namespace GasTrace
{
/** Writes what an outgoing RPC shows: a client's `key.sent` and `target_data`, a server's verdicts and `cue.sent`. */
void WriteRpcEvents(FRecordingContext& Context, AActor* Actor, UObject* SubObject, const UFunction& Function, const void* Parameters);
}
