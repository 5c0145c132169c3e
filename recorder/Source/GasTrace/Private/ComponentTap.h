#pragma once

#include "AbilitySystemComponent.h"
#include "RecordingContext.h"

namespace GasTrace
{
/**
 * Records one family of events on one component. Bind, Poll and Unbind run between the phases of a frame, and Bind
 * also when the actor spawns. In the component's own callbacks, a new binding could move a list that the engine is walking.
 */
class FComponentTap : public TSharedFromThis<FComponentTap>
{
public:
	FComponentTap(FRecordingContext& InContext, UAbilitySystemComponent& Component)
		: Context(InContext)
		, Watched(&Component)
	{
	}
	virtual ~FComponentTap() = default;

	virtual void Bind(UAbilitySystemComponent&) {}
	virtual void Unbind(UAbilitySystemComponent&) {}

	/** Writes what changed without a callback. The first poll writes the state so far. */
	virtual void Poll(UAbilitySystemComponent&) {}

protected:
	FRecordingContext& Context;
	const TWeakObjectPtr<UAbilitySystemComponent> Watched;
};
}
