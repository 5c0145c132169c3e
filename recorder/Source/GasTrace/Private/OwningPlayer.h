#pragma once

#include "CoreMinimal.h"

#include <string>

class AActor;

namespace GasTrace
{
/** An id, the same on every machine, for the human player who owns Actor. Empty if there is none yet. */
std::string OwningPlayerOf(const AActor* Actor);

/** The same player as a number, or 0. */
int32 OwningPlayerIdOf(const AActor* Actor);
}
