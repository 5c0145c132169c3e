package gastrace.parsers.event;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The faults that the engine itself logs, with what each means and what to do about it. */
public enum WarningKind {
  ABILITY_NEVER_ENDED("An ability has 255 activations running", "call EndAbility on every path."),
  ACTIVATE_ONCE_UNSUITABLE(
      "An ability that is local only or not instanced cannot be granted and activated once",
      "before GiveAbilityAndActivateOnce, make its Instancing Policy instanced and its Net Execution Policy Server Only or Server Initiated."),
  ACTIVATION_INHIBITED_TWICE(
      "Ability activation was inhibited while it was already inhibited",
      "pair each SetUserAbilityActivationInhibited(true) with one call that passes false."),
  ATTRIBUTE_CYCLE(
      "Attributes depend on each other in a circle, so a recalculation was skipped",
      "break the circle, for example by ticking Snapshot on one Attribute Based magnitude."),
  ATTRIBUTE_DEFAULTS_MISSING(
      "The curve table of attribute defaults lacks a group or a level",
      "name its rows Group.AttributeSet.Attribute, include the group Default, and give every level from 1 a column."),
  ATTRIBUTE_NOT_CAPTURED(
      "A calculation read an attribute that it had not captured, or that the actor lacks",
      "add it to RelevantAttributesToCapture, and see that the actor has its attribute set."),
  BAD_EFFECT_CONTEXT(
      "An effect context of an unknown type was received",
      "override GetScriptStruct in the custom context, and run the same build on both sides."),
  BAD_TAG_PROPERTY_MAPPING(
      "A tag is mapped to a property that is missing or of the wrong type, so the mapping was dropped",
      "map a valid tag to a boolean, integer or float property."),
  BAD_TARGET_DATA(
      "Target data was empty, too large or of an unknown type",
      "send fewer targets, and give a custom struct its GetScriptStruct and NetSerialize."),
  BROKEN_BATCH(
      "An RPC batch was started twice, ended without a start, or had no valid prediction key",
      "put one FScopedServerAbilityRPCBatcher around one TryActivateAbility."),
  CLIENT_CLEARS_ABILITY(
      "A client tried to take an ability away, which only the server may do",
      "call ClearAbility or ClearAllAbilities only if HasAuthority is true."),
  CLIENT_GRANTS_ABILITY(
      "A client tried to grant an ability, which only the server may do",
      "call GiveAbility only if HasAuthority is true, for example in PossessedBy; the ability then replicates."),
  CLIENT_REMOVES_EFFECT(
      "A client tried to remove an effect, which only the server may do",
      "call RemoveActiveGameplayEffect and the other removal nodes only if HasAuthority is true; the removal then replicates."),
  COOLDOWN_WITHOUT_TAGS(
      "A cooldown effect grants no tag, so it blocks nothing",
      "add the component Grant Tags to Target Actor, with a cooldown tag."),
  CUE_ACTOR_NOT_RECYCLED(
      "A cue's actor was still in use when the engine recycled it",
      "stop its timelines and delays when the cue is removed, and end it with EndGameplayCue."),
  CUE_LOAD_FAILED(
      "A cue's notify class could not be loaded",
      "see that it is under GameplayCueNotifyPaths and is cooked."),
  CUE_MANAGER_MISSING(
      "The project's cue manager could not be loaded",
      "correct GlobalGameplayCueManagerName in the ability system's settings."),
  CUE_PATH_INVALID(
      "A cue notify is outside the folders in which the engine looks for cues",
      "move it, or add its folder to GameplayCueNotifyPaths."),
  CUE_TAG_UNREGISTERED(
      "A cue notify has a tag that the project does not define, so it never plays",
      "add the tag to the project, or choose another in the notify and save it."),
  CUE_THROTTLED(
      "More cues were sent in one net update than the engine allows, and the rest were dropped",
      "send one cue for the whole burst and have its notify play the parts, or raise net.MaxRPCPerNetUpdate."),
  CUE_UNMAPPED_REFERENCES(
      "Cues are held back because an effect refers to an object that the client cannot resolve",
      "put only replicated, relevant objects in the effect's context."),
  CUE_WITHOUT_INSTIGATOR(
      "A cue asked for its instigator's transform, and it has no instigator",
      "set the instigator in the cue's parameters or the effect's context, and expect none where that actor is not relevant."),
  CUE_WITHOUT_TAG(
      "An effect's cue entry, or a cue that was played, has no tag",
      "give it a tag, or delete it."),
  CUE_WITHOUT_TARGET(
      "A cue was played on an actor that is missing, is being destroyed or is not in this world",
      "play it on a live actor, or pass a location in its parameters and play it on the instigator."),
  DEBUG_COMMAND_FAILED(
      "An ability system debug command could not run", "use it as the message says."),
  DEEP_KEY_CHAIN(
      "Prediction keys were nested 20 deep",
      "look for abilities that trigger each other in a loop through TryActivateAbility or SendGameplayEvent."),
  DEPRECATED_USE(
      "The game uses a function or a setting of effects that the engine has deprecated",
      "use what the message names; grant abilities through the effect's Grant Gameplay Abilities component."),
  DISCARD_SCOPE(
      "An FScopedDiscardPredictions asks for a result that the project's prediction key settings do not support",
      "use SilentlyDrop, or set AbilitySystem.PredictionKey.DepChainBehavior to 3."),
  DIVISION_BY_ZERO(
      "An attribute's divisors added up to zero, and were ignored",
      "keep the sum of its divide modifiers away from zero."),
  DUPLICATE_CUE_NOTIFY(
      "Two cue notifies have the same tag, so one of them never plays",
      "give one a tag of its own, or delete it; a duplicated asset keeps the original's tag."),
  DURATION_CLAMPED(
      "An effect's duration came out as zero or less, and was made 0.1 s",
      "check its duration's magnitude and the modifiers on it."),
  EFFECT_RECURSION(
      "A Wait Gameplay Effect Applied task applied an effect that triggered the same task, so the engine skipped it",
      "give the task tag requirements that leave out the effect that it applies."),
  EFFECT_SPEC_REPLICATED(
      "An effect spec handle was sent over the network, which the engine forbids",
      "send the effect's class and values, and build the spec on the other side."),
  EFFECT_WITHOUT_DEFINITION(
      "A client received an effect whose class it cannot resolve, usually one built at run time",
      "use an effect asset with set-by-caller magnitudes; only instant effects can be built at run time."),
  EVENT_TARGET_WITHOUT_COMPONENT(
      "A gameplay event was sent to an actor with no ability system component on this machine",
      "send it only once the component has been initialised, and check other players' pawns for one."),
  GRANT_DURING_CLEAR(
      "An ability was granted while all abilities were waiting to be cleared, so the grant was dropped",
      "grant it after the call that clears abilities has taken effect, outside any ability's callbacks."),
  IMMUNITY_INCONSISTENT(
      "An immunity came from an effect that is no longer active",
      "do not remove the granting effect while another is being applied."),
  INCONSISTENT_STATE(
      "The ability system found its own records in a state that it does not expect",
      "look for code that removes an ability or an effect, or changes an attribute, from inside one of its own callbacks."),
  INSTANT_WITH_ONGOING_TAGS(
      "An instant effect has ongoing tag requirements, so it was ignored",
      "move them from Ongoing Tag Requirements to Application Tag Requirements."),
  INVALID_ABILITY_HANDLE(
      "An ability was used through a handle that the component does not have",
      "call TryActivateAbility only once GiveAbility has replicated, and forget a handle after ClearAbility."),
  INVALID_ATTRIBUTE(
      "An asset refers to an attribute that no longer exists",
      "choose the attribute again and save the asset, or add a property redirect."),
  INVALID_EFFECT_HANDLE(
      "An active effect was used through a handle that no longer finds it",
      "forget an FActiveGameplayEffectHandle when its effect is removed; a predicted effect's handle lasts only until the server answers."),
  INVALID_EFFECT_SPEC(
      "An effect spec was used that is empty or could not be made",
      "check that MakeOutgoingSpec is given an effect class, and that its result is valid."),
  MAGNITUDE_FAILED(
      "A modifier's magnitude could not be calculated, and was made 0",
      "see that every captured attribute exists on the source and the target."),
  MISSING_ABILITY_CLASS(
      "An ability was granted or used with no class",
      "fill in or delete the empty entry in the ability list, which a renamed or deleted asset can leave behind."),
  MISSING_ABILITY_INSTANCE(
      "An ability that is instanced per actor had no instance yet",
      "activate it only after it has been granted on this machine."),
  MISSING_COMPONENT(
      "A task, a target actor or a call had no ability system component to work on",
      "call InitAbilityActorInfo on both the server and the client before using it, and check that the target has a component."),
  MISSING_CURVE_ROW(
      "A scalable float names a curve table without a row, or a row without a table, so no curve scales it",
      "choose both the table and the row in the asset, or clear both."),
  MISSING_EFFECT_CLASS(
      "An effect was applied with no class, so nothing happened",
      "set the effect class on the node or in the property that feeds it."),
  MISSING_EVENT_DATA(
      "An ability that starts from an event was activated without one, so its graph did not run",
      "trigger it with a gameplay event, or use the ActivateAbility node in its Blueprint."),
  MISSING_MOVEMENT_COMPONENT(
      "A movement task ran on an avatar that has no suitable movement component",
      "use it only on a character, once the avatar is set on this machine."),
  MISSING_NET_SERIALIZE(
      "A target data or effect context struct has no network serialiser",
      "give it a NetSerialize function and set WithNetSerializer in its type traits."),
  MISSING_OWNER(
      "An ability system object was used before its owner was set, or after the owner was destroyed",
      "initialise it with its owner first, and stop using it when the owner ends play."),
  MODIFIER_COUNT_MISMATCH(
      "The two sides have different modifiers for one effect",
      "do not change an effect's class default object at run time, and run the same build on both sides."),
  MONTAGE_FAILED(
      "A montage task could not play its montage",
      "see that PlayMontageAndWait is given a montage on this machine, and that the avatar has an anim instance."),
  MONTAGE_REPLICATION_FAILED(
      "A montage or its section could not be replicated",
      "see that both sides have the montage with the same sections, and a mesh that can play it."),
  NON_INSTANCED_ABILITY(
      "A function that needs an ability's instance was called on its class default object",
      "use the handle and actor info that checks such as CanActivateAbility are given, or make the ability instanced per actor."),
  NULL_MODIFIER_ATTRIBUTE(
      "An effect has a modifier with no attribute, so it was not applied",
      "choose the attribute in the effect, or delete the modifier."),
  PENDING_ACTIVATION_DROPPED(
      "The server started an ability that had not reached the client, and the client gave up on it",
      "call GiveAbility well before TryActivateAbility, so that the ability has replicated."),
  PER_EXECUTION_INPUT(
      "Input was sent to an ability that is instanced per execution, and only its newest instance gets it",
      "set its Instancing Policy to Instanced Per Actor."),
  PERIODIC_APPLIES_EFFECTS(
      "A periodic effect applies other effects, which happens once and not in each period",
      "apply them from an execution calculation's conditional effects."),
  REPLICATED_PER_EXECUTION_ABILITY(
      "An ability is both replicated and instanced per execution, so the client cannot predict it",
      "set its Instancing Policy to Instanced Per Actor, or its Replication Policy to Do Not Replicate."),
  SERVER_KEY_AS_ACK(
      "The server acknowledged one of its own prediction keys, which can overwrite its answer to a client's",
      "set AbilitySystem.PredictionKey.RepServerKeysAsAcknowledged to 0."),
  SET_BY_CALLER_MISSING(
      "An effect read a set-by-caller magnitude that nobody had set",
      "call Assign Tag Set by Caller Magnitude (SetSetByCallerMagnitude) on the spec before you apply it, or read it with WarnIfNotFound false if it is optional."),
  SETTINGS_NOT_SAVED(
      "The ability system could not save its updated settings",
      "make DefaultGame.ini writable, and start the editor again."),
  STALE_KEY(
      "The server never answered a prediction key, although it answered many later ones",
      "search for FScopedPredictionWindow, and replace it with Wait Net Sync, which sends its key to the server."),
  STRUCT_NOT_REGISTERED(
      "A target data or effect context struct is not in the engine's list, so it cannot be sent and the client may be disconnected",
      "call UAbilitySystemGlobals::Get().InitGlobalData() at start-up, after the struct's module has loaded, and run the same build on both sides."),
  TAG_CALLBACK_RECURSION(
      "A tag's listener changed that tag while its replicated count was being set",
      "do not add or remove the tag from its own callback."),
  TAG_LISTENER_LEAK(
      "A tag listener was destroyed while it was still bound",
      "keep the handle that binding returns, and unbind it when you are done."),
  TAG_NOT_PRESENT(
      "A tag was removed more often than it was added",
      "pair each RemoveLooseGameplayTag with one AddLooseGameplayTag on the same machine."),
  TAG_REPLICATION_CONFLICT(
      "One tag was added with two different replication states",
      "add that tag with the same replication state everywhere."),
  TOO_MANY_TAGS(
      "An actor has more replicated tags or cues than fit, and some were not sent",
      "raise MinimalReplicationTagCountBits, or grant fewer."),
  TOO_MANY_TASKS(
      "So many ability tasks are running that some probably never end",
      "call EndTask on each task, or EndAbility on the ability that owns it."),
  UNREPLICATED_REFERENCE(
      "An effect's context refers to a spawned actor that does not replicate, so clients get none",
      "make that actor replicate, or leave it out of the context."),
  UNSENT_EMPTY_KEY(
      "A prediction key was made and never sent to the server; nothing was predicted with it",
      "remove the FScopedPredictionWindow in which nothing is predicted."),
  UNSENT_KEY(
      "The client predicted with a key that it never sent to the server, so nothing will undo the prediction",
      "replace the FScopedPredictionWindow with Wait Net Sync (Only Server Wait), which sends its key, and predict from On Sync."),
  UNSUPPORTED_TAG_FILTER(
      "An attribute was filtered by a tag query or by ignored tags, which the engine does not use there",
      "filter the source by required tags only."),
  WRONG_SIDE_ACTIVATION(
      "An ability was started on a side that its net execution policy forbids",
      "call Try Activate Ability on the side that its Net Execution Policy names, or tick Allow Remote Activation.");

  private static final Map<String, WarningKind> BY_LABEL = new HashMap<>();

  static {
    for (WarningKind kind : values()) {
      BY_LABEL.put(kind.label, kind);
    }
  }

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');
  private final String meaning;
  private final String fix;

  WarningKind(String meaning, String fix) {
    this.meaning = meaning;
    this.fix = fix;
  }

  public static @Nullable WarningKind labelled(String label) {
    return BY_LABEL.get(label);
  }

  /** Its name in the message table, in captures and as a finding's subject. */
  public String label() {
    return label;
  }

  public String meaning() {
    return meaning;
  }

  public String fix() {
    return fix;
  }
}
