// Retick for browsers and Node.js. docs/browser.md introduces it.

export { load, type Retick } from './retick.ts';
export { RetickError } from './error.ts';
export type { Source } from './boundary/instantiate.ts';
export { type Bits, type Bytes, type Id, type Patch, makeId } from './boundary/values.ts';

export { fx, wide } from './maths/scalar.ts';
export { vec3 } from './maths/vector.ts';
export { pose, quat } from './maths/rotation.ts';
export { type RandomStream, randomStream } from './maths/random.ts';

export type { World } from './engine/world.ts';
export type { BodyDefinition } from './engine/bodies.ts';
export { type BodyOptions, Lock } from './engine/body-options.ts';
export { type Shape, type ShapeOptions, box, capsule, cylinder, sphere } from './engine/shapes.ts';
export type { Baked } from './engine/baked.ts';
export type { HeightFieldOptions, MeshOptions, Points } from './engine/baking.ts';
export type { Placement, ShapeCast } from './engine/queries.ts';
export type { JointDefinition, Joints } from './engine/joints.ts';
export type { CharacterDefinition, Characters } from './engine/characters.ts';
export { type Vehicles, carWheels } from './engine/vehicles.ts';
export { type RagdollDefinition, type Ragdolls, humanoid } from './engine/ragdolls.ts';
export type { ContactRules } from './engine/contact-rules.ts';
export { Draw, type Drawer } from './engine/draw.ts';
export type { InstanceOptions, Instances } from './engine/instances.ts';
export type { Scene, SceneItem, SceneOptions } from './engine/scene.ts';

export { type GameDefinition, type Sharing, type Tick, defineGame } from './game/define.ts';
export { type Schema, type ValueOf, arrayOf, bytes } from './game/schema.ts';
export type { Command, Frame } from './game/frame.ts';
export type { Game, Rules, Setup } from './game/rules.ts';
export type { Argument, RulesOptions } from './game/c-rules.ts';

export type { Timeline } from './rollback/timeline.ts';
export type { LocalTimeline, TimelineOptions } from './rollback/local-timeline.ts';
export { Change, type View } from './rollback/view.ts';
export type { Ledger, LedgerOptions } from './rollback/ledger.ts';
export type { Recorder, RecorderOptions } from './rollback/recorder.ts';
export type { RecordingInfo, Replay } from './rollback/replay.ts';
export type { SyncTest, SyncTestOptions } from './rollback/sync-test.ts';

export type { Host, HostOptions, InterestOptions } from './net/host.ts';
export type { Client, ClientOptions } from './net/client.ts';
export type { InputDelay, JoinOptions } from './net/client-options.ts';
export type { NetEvent } from './net/session.ts';
export type { Transport, TransportEvent } from './net/transport.ts';
export type { Endpoint, NetworkOptions, SimulatedNetwork } from './net/network.ts';
export { type HostingOptions, type WebRtcOptions, WebRtcTransport } from './webrtc/transport.ts';
export type { Path } from './webrtc/connections.ts';
export { keepTicking } from './timer.ts';

export type { Match, MatchOptions, MatchState, PictureShape, Stick } from './match.ts';

export {
  HOLE, MAX_COMMAND_SIZE, MAX_HOST_CONTACT_SIZE, MAX_JOIN_PAYLOAD_SIZE, MAX_MESSAGE_SIZE, MAX_SEATS,
  NO_SEAT, PERCENT, PROTOCOL_VERSION, SIMULATION_REVISION, TRANSPORT_MESSAGE_LIMIT, WHOLE_WORLD,
} from './generated/constants.ts';
export type {
  Axis, BodyType, Channel, Combine, EventKind, Footing, HumanoidBone, InputStatus, JointKind,
  NetEventKind, NetMode, Phase, Policy, Role, ShapeKind, SimnetFault, Status, Verdict,
} from './generated/enums.ts';
export type {
  Blast, BodyProperties, BodyState, Bone, CastHit, CharacterSettings, CharacterState, ClientInfo,
  Conditions, Contact, Difference, Event as PhysicsEvent, Filter, GameEvent, Geometry, HostInfo,
  JointAxis, JointDef, JointState, Material, MaterialPair, Mismatch, Muscle, NetStats, Notice,
  PeerInfo, Pose, Quat, Ragdoll, Ray, ReplayProgress, ShapeDef, ShapeRef, StepStats, Surface,
  SyncTestReport, Ticket, TimelineFrames, TimelineStats, Vec3, VehicleControls, VehicleSettings,
  ViewChange, Wheel, WheelState, WorldSettings,
} from './generated/structs.ts';
