#pragma once

#include "CaptureEvents.h"

namespace GasTrace
{
/** The stacks and inhibition last written for one active effect, and what each of the engine's callbacks means for them. */
class FEffectTrail
{
public:
	/** bInApplying: the engine has added the effect, and has yet to announce the application that did so. */
	FEffectTrail(int InStacks, bool bInInhibited, bool bInApplying)
		: Stacks(InStacks)
		, bInhibited(bInInhibited)
		, bApplying(bInApplying)
	{
	}

	/** A change that no application made. Its fields are empty if there is none. */
	FEffectChanged Advance(int InStacks, bool bInInhibited)
	{
		FEffectChanged Change;
		if (std::exchange(Stacks, InStacks) != InStacks)
		{
			Change.Stacks = InStacks;
			Change.Key.Number = 0;
		}
		if (std::exchange(bInhibited, bInInhibited) != bInInhibited)
		{
			Change.Inhibited = bInInhibited;
		}
		return Change;
	}

	/** The engine announces a known effect again when it lifts an inhibition. Gives the start of that, if no poll saw it. */
	FEffectChanged Restored() { return Advance(Stacks, true); }

	/** Whether an announced application went onto the effect, and is not the one that made it. It may only refresh a full stack. */
	bool IsAnotherApplication() { return !std::exchange(bApplying, false); }

private:
	int Stacks;
	bool bInhibited;
	bool bApplying;
};
}
