#include "RpcEvents.h"

#include "Abilities/GameplayAbility.h"
#include "Abilities/GameplayAbilityTargetTypes.h"
#include "AbilitySystemComponent.h"
#include "EffectSpelling.h"
#include "EngineSpelling.h"
#include "GameplayEffect.h"
#include "OwningPlayer.h"
#include "UObject/UnrealType.h"

namespace GasTrace
{
namespace
{
/** Parameters are found by type, so a game's own RPCs and those of a replication proxy are read too. */
struct FOutgoingRpc
{
	const UFunction& Function;
	const void* Parameters;

	/** Where an RPC has two keys, the activation's comes first and the current one last. */
	template <typename StructType>
	const StructType* Last() const
	{
		const StructType* Found = nullptr;
		for (TFieldIterator<FStructProperty> It(&Function); It; ++It)
		{
			if (It->HasAnyPropertyFlags(CPF_Parm) && It->Struct == StructType::StaticStruct())
			{
				Found = It->ContainerPtrToValuePtr<StructType>(Parameters);
			}
		}
		return Found;
	}

	/** A rejection carries its key as a bare number. */
	int32 BareKey() const
	{
		const FInt16Property* Property = CastField<FInt16Property>(Function.FindPropertyByName(TEXT("PredictionKey")));
		return Property ? *Property->ContainerPtrToValuePtr<int16>(Parameters) : 0;
	}
};

template <typename EventType>
void NameAbility(EventType& Event, UAbilitySystemComponent& Component, const FGameplayAbilitySpecHandle* Handle)
{
	const FGameplayAbilitySpec* Spec = Handle ? Component.FindAbilitySpecFromHandle(*Handle) : nullptr;
	Event.Ability = ClassNameOf(Spec ? Spec->Ability.Get() : nullptr);
	if (Handle)
	{
		Event.Spec = SpecNumber(*Handle);
	}
}

std::vector<std::string> TargetsOf(FActorRoster& Actors, const FGameplayAbilityTargetDataHandle& Data)
{
	std::vector<std::string> Targets;
	for (int32 Index = 0; Index < Data.Num(); ++Index)
	{
		const FGameplayAbilityTargetData* Entry = Data.Get(Index);
		if (!Entry)
		{
			continue;
		}
		for (const TWeakObjectPtr<AActor>& Target : Entry->GetActors())
		{
			if (UAbilitySystemComponent* Component = Actors.ComponentOf(Target.Get()))
			{
				Targets.push_back(Actors.IdOf(*Component));
			}
		}
	}
	return Targets;
}

void WriteRequest(FRecordingContext& Context, UAbilitySystemComponent* Component, const FOutgoingRpc& Rpc, const FPredictionKey& Key)
{
	if (Component)
	{
		Context.Keys->Open(Key, *Component);
	}
	if (Key.IsLocalClientKey())
	{
		Context.Stream.Write(FKeySent{Key.Current, Utf8(Rpc.Function.GetName())});
	}
	const FServerAbilityRPCBatch* Batch = Rpc.Last<FServerAbilityRPCBatch>();
	const FGameplayAbilityTargetDataHandle* Data = Batch ? &Batch->TargetData : Rpc.Last<FGameplayAbilityTargetDataHandle>();
	if (Component && Data && (!Batch || Data->Num() > 0))
	{
		FTargetDataSeen Event;
		Event.Actor = Context.Actors.IdOf(*Component);
		Event.Key = Context.Keys->Spell(Key, *Component);
		Event.Targets = TargetsOf(Context.Actors, *Data);
		if (const FGameplayAbilitySpecHandle* Handle = Batch ? &Batch->AbilitySpecHandle : Rpc.Last<FGameplayAbilitySpecHandle>())
		{
			NameAbility(Event, *Component, Handle);
		}
		Context.Stream.Write(Event);
	}
}

void WriteVerdict(FRecordingContext& Context, UAbilitySystemComponent& Component, const FOutgoingRpc& Rpc, EAbilityStep Step, int32 Key)
{
	FAbilityStepped Event;
	Event.Step = Step;
	Event.Actor = Context.Actors.IdOf(Component);
	Event.Key.Number = Key;
	Event.Key.Client = OwningPlayerOf(Component.GetOwner());
	NameAbility(Event, Component, Rpc.Last<FGameplayAbilitySpecHandle>());
	// An early rejection comes before the key's window opens, and the failure tags are then an older attempt's.
	if (Step == EAbilityStep::Rejected && Component.ScopedPredictionKey.Current == Key)
	{
		Event.Reason = Utf8(Component.InternalTryActivateAbilityFailureTags.ToStringSimple());
	}
	Context.Stream.Write(Event);
}

void WriteCues(FRecordingContext& Context, UAbilitySystemComponent& Component, const FOutgoingRpc& Rpc, const FPredictionKey& Key, const FString& Name)
{
	FGameplayTagContainer Cues;
	const FGameplayEffectSpecForRPC* Spec = Rpc.Last<FGameplayEffectSpecForRPC>();
	if (Spec && Spec->Def)
	{
		Cues = CuesOf(*Spec->Def);
	}
	else if (const FGameplayTagContainer* Several = Rpc.Last<FGameplayTagContainer>())
	{
		Cues = *Several;
	}
	else if (const FGameplayTag* One = Rpc.Last<FGameplayTag>())
	{
		Cues.AddTag(*One);
	}

	// A cue on a victim carries the attacker's key.
	const FGameplayCueParameters* CueParameters = Rpc.Last<FGameplayCueParameters>();
	const FGameplayEffectContextHandle* Cause = Spec ? &Spec->EffectContext
		: CueParameters ? &CueParameters->EffectContext
		: Rpc.Last<FGameplayEffectContextHandle>();
	const UAbilitySystemComponent* Source = Cause ? Cause->GetInstigatorAbilitySystemComponent() : nullptr;
	const bool bOwnKey = !Source || Component.ScopedPredictionKey.Current == Key.Current;

	FCueSent Event;
	Event.Actor = Context.Actors.IdOf(Component);
	Event.Key = Context.Keys->Spell(Key, bOwnKey ? Component : *Source);
	for (const FGameplayTag& Cue : Cues)
	{
		Event.Cue = TagName(Cue);
		Event.Moment = Name.Contains(TEXT("Executed")) ? ECueMoment::Executed : ECueMoment::OnActive;
		Context.Stream.Write(Event);
		if (Name.Contains(TEXT("WhileActive")))
		{
			Event.Moment = ECueMoment::WhileActive;
			Context.Stream.Write(Event);
		}
	}
}
}

void WriteRpcEvents(FRecordingContext& Context, AActor* Actor, UObject* SubObject, const UFunction& Function, const void* Parameters)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	const FOutgoingRpc Rpc{Function, Parameters};
	const FServerAbilityRPCBatch* Batch = Rpc.Last<FServerAbilityRPCBatch>();
	const FPredictionKey* Key = Batch ? &Batch->PredictionKey : Rpc.Last<FPredictionKey>();
	UAbilitySystemComponent* Component = Cast<UAbilitySystemComponent>(SubObject);
	if (!Component && !Key)
	{
		return;
	}
	Component = Component ? Component : Context.Actors.ComponentOf(Actor);
	if (!Context.Stream.IsServer())
	{
		if (Key)
		{
			WriteRequest(Context, Component, Rpc, *Key);
		}
		return;
	}
	if (!Component)
	{
		return;
	}

	// Without a client's key, Succeed and Failed are no verdict on a prediction.
	const FString Name = Function.GetName();
	if (Name == TEXT("ClientActivateAbilityFailed") && Rpc.BareKey() > 0)
	{
		WriteVerdict(Context, *Component, Rpc, EAbilityStep::Rejected, Rpc.BareKey());
	}
	else if (Key && Key->IsLocalClientKey() && Name.StartsWith(TEXT("ClientActivateAbilitySucceed")))
	{
		WriteVerdict(Context, *Component, Rpc, EAbilityStep::Accepted, Key->Current);
	}
	else if (Key && Name.StartsWith(TEXT("NetMulticast_InvokeGameplayCue")))
	{
		WriteCues(Context, *Component, Rpc, *Key, Name);
	}
}
}
