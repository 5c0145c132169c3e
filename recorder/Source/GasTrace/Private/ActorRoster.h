#pragma once

#include "CaptureStream.h"
#include "UObject/ObjectKey.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class UAbilitySystemComponent;
class UNetDriver;

namespace GasTrace
{
/** Names the world's ability system components, and writes `actor` and `actor.gone`. It binds nothing. */
class FActorRoster
{
public:
	FActorRoster(FCaptureStream& InStream, UNetDriver* InDriver);

	/** Declares the component first, if it is new or has replicated since. */
	std::string IdOf(UAbilitySystemComponent& Component);

	/** The component that Actor has or is the avatar of, if any. */
	UAbilitySystemComponent* ComponentOf(const AActor* Actor) const;

	/** Writes changes of id, owner, mode and avatar, and who has gone. */
	void Poll();

private:
	struct FEntry
	{
		TWeakObjectPtr<UAbilitySystemComponent> Component;
		FActorDeclared Written;
		/** What Written spells, so that a poll compares no text. */
		int32 Player = 0;
		FName Avatar;
		bool bProvisional = true;
	};

	std::string SharedIdOf(const UAbilitySystemComponent& Component) const;
	void Declare(FEntry& Entry, const UAbilitySystemComponent& Component);
	void RetireHolderOf(const std::string& Id);

	FCaptureStream& Stream;
	TWeakObjectPtr<UNetDriver> Driver;
	TMap<TObjectKey<UAbilitySystemComponent>, TUniquePtr<FEntry>> Entries;
	int ProvisionalCount = 0;
};
}
