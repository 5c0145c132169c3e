#pragma once

#include "CoreMinimal.h"
#include "GameplayAbilitySpec.h"
#include "GameplayTagContainer.h"
#include "UObject/Class.h"

#include <string>
#include <vector>

// Engine values as the writer takes them. Keep the results out of TArray and TMap, which move their
// elements bytewise: a std::string may point into itself.
namespace GasTrace
{
inline std::string Utf8(const FString& Text)
{
	return std::string(TCHAR_TO_UTF8(*Text));
}

inline std::string TagName(const FGameplayTag& Tag)
{
	return Utf8(Tag.ToString());
}

inline std::vector<std::string> TagNames(const FGameplayTagContainer& Tags)
{
	std::vector<std::string> Names;
	for (const FGameplayTag& Tag : Tags)
	{
		Names.push_back(TagName(Tag));
	}
	return Names;
}

/** Instances are numbered differently on each machine, so abilities go by class. */
inline std::string ClassNameOf(const UObject* Object)
{
	return Object ? Utf8(Object->GetClass()->GetName()) : std::string("None");
}

/** A handle's number is private, and is also its hash. */
inline int SpecNumber(const FGameplayAbilitySpecHandle& Handle)
{
	return static_cast<int>(GetTypeHash(Handle));
}
}
