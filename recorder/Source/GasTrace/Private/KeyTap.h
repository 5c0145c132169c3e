#pragma once

#include "ActorRoster.h"
#include "Writer/KeyMarks.h"

struct FGameplayEffectSpec;
struct FPredictionKey;

namespace GasTrace
{
/** Spells prediction keys, and writes a client's `key.opened`, `key.caught_up` and `key.rejected`. */
class FKeyTap : public TSharedFromThis<FKeyTap>
{
public:
	FKeyTap(FCaptureStream& InStream, FActorRoster& InActors);

	/** Holder is the component whose player would have made the key. */
	FKeyField Spell(const FPredictionKey& Key, const UAbilitySystemComponent& Holder) const;

	/** The key of the window that is open on Component, marked as inferred, or 0. Opens the key if it is new. */
	FKeyField SpellWindow(UAbilitySystemComponent& Component);

	/** The key that Spec is being applied under. No hook carries it, but ability helpers pass that of the window on the source. */
	FKeyField SpellApplication(UAbilitySystemComponent& Target, UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec);

	/** Whether this is a client, and made the key. */
	bool IsOwnKey(const FPredictionKey& Key) const;

	/** The engine has no hook for making a key, so a client opens each at first sight. */
	void Open(const FPredictionKey& Key, UAbilitySystemComponent& Component);

	/**
	 * Opens the key and binds its delegates. Binding makes an entry in the engine's table, and a needless entry
	 * raises its leak warning. So call this only where the engine binds too: a predicted activation or effect.
	 */
	void Watch(const FPredictionKey& Key, UAbilitySystemComponent& Component);

	/** A slot of Component's ack ring has a new key: a server wrote it, or a client received it. */
	void OnRingChanged(const FPredictionKey& Key, UAbilitySystemComponent& Component);

private:
	void OnResolved(int32 Key, bool bRejected);

	FCaptureStream& Stream;
	FActorRoster& Actors;
	FKeyMarks Marks;
};
}
