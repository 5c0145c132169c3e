#pragma once

#include <optional>
#include <string>

namespace GasTrace
{
/** What could refuse one attempt to apply an effect, as far as that shows without running the game's code. */
struct FRefusalClues
{
	/** Set if the application requirement fails. It names the tags, unless only its query fails. */
	std::optional<std::string> FailingTags;
	/** Likewise, if the removal requirement is met. */
	std::optional<std::string> RemovingTags;
	bool bHasChance = false;
	bool bHasCustomRequirement = false;
	bool bWouldOverflow = false;

	/** Empty if nothing explains a refusal, or if more than one thing might. */
	std::string LikeliestReason() const
	{
		// These name the tags and not the mechanism, so that the analyzer can tell a tag that was only late.
		if (FailingTags)
		{
			return "requirement" + (FailingTags->empty() ? std::string() : " on " + *FailingTags);
		}
		if (RemovingTags)
		{
			return "tags that remove it" + (RemovingTags->empty() ? std::string() : ", " + *RemovingTags);
		}
		if (int{bHasChance} + int{bHasCustomRequirement} + int{bWouldOverflow} != 1)
		{
			return std::string();
		}
		return bHasChance ? "chance" : bHasCustomRequirement ? "custom" : "overflow";
	}
};
}
