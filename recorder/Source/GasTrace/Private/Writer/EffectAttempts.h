#pragma once

#include "CaptureEvents.h"

namespace GasTrace
{
/** The engine reports no refusal of an effect, so a blocked effect is an attempt that no application followed. */
class FEffectAttempts
{
public:
	/** Takes the event to write if the attempt comes to nothing. */
	void Begin(FEffectBlocked Attempt) { Pending.push_back(std::move(Attempt)); }

	/** Attempts nest, because applying one effect can apply others. An outcome belongs to the latest of its name. */
	void Succeed(const std::string& Effect)
	{
		if (const std::optional<std::size_t> Index = LatestOf(Effect))
		{
			Pending.erase(Pending.begin() + static_cast<std::ptrdiff_t>(*Index));
		}
	}

	/** Replaces a deduced reason with one that the engine has reported. */
	void Explain(const std::string& Effect, const std::string& Reason)
	{
		if (const std::optional<std::size_t> Index = LatestOf(Effect))
		{
			Pending[*Index].Reason = Reason;
			Pending[*Index].bReasonInferred = false;
		}
	}

	/** Call it only where no application can be under way. */
	std::vector<FEffectBlocked> TakeBlocked() { return std::exchange(Pending, std::vector<FEffectBlocked>()); }

private:
	std::optional<std::size_t> LatestOf(const std::string& Effect) const
	{
		for (std::size_t Count = Pending.size(); Count > 0; --Count)
		{
			if (Pending[Count - 1].Effect == Effect)
			{
				return Count - 1;
			}
		}
		return std::nullopt;
	}

	std::vector<FEffectBlocked> Pending;
};
}
