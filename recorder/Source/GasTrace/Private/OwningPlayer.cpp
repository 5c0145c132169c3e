#include "OwningPlayer.h"

#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerState.h"

namespace GasTrace
{
namespace
{
const APlayerState* PlayerStateOn(const AActor* Actor)
{
	if (const APawn* Pawn = Cast<APawn>(Actor))
	{
		return Pawn->GetPlayerState();
	}
	if (const AController* Controller = Cast<AController>(Actor))
	{
		return Controller->GetPlayerState<APlayerState>();
	}
	return Cast<APlayerState>(Actor);
}
}

int32 OwningPlayerIdOf(const AActor* Actor)
{
	for (; Actor; Actor = Actor->GetOwner())
	{
		if (const APlayerState* State = PlayerStateOn(Actor))
		{
			// The game session numbers players from 256, so 0 has not been assigned or has not replicated.
			return State->IsABot() ? 0 : State->GetPlayerId();
		}
	}
	return 0;
}

std::string OwningPlayerOf(const AActor* Actor)
{
	const int32 Id = OwningPlayerIdOf(Actor);
	return Id != 0 ? "player:" + std::to_string(Id) : std::string();
}
}
