// Generated from the public headers by `./dev bindings`. Do not edit.
import { Enumeration } from '../boundary/enumeration.ts';

export type Status =
  | 'ok'
  | 'noMemory'
  | 'badArgument'
  | 'badState'
  | 'limitReached'
  | 'bufferTooSmall'
  | 'unsupported'
  | 'notFound'
  | 'badNumber'
  | 'numberTooLarge'
  | 'badMath'
  | 'versionDiffers'
  | 'unknownBody'
  | 'unknownShape'
  | 'unknownJoint'
  | 'idInUse'
  | 'wrongBodyType'
  | 'badSize'
  | 'badMass'
  | 'badPosition'
  | 'badRotation'
  | 'badSpeed'
  | 'badForce'
  | 'badMaterial'
  | 'badDamping'
  | 'badGravity'
  | 'badTickRate'
  | 'badDirection'
  | 'badJointBodies'
  | 'badJointLimits'
  | 'badJointSetting'
  | 'badCharacter'
  | 'badScene'
  | 'badFields'
  | 'badGeometry'
  | 'missingGeometry'
  | 'unknownMaterial'
  | 'badVehicle'
  | 'badWheel'
  | 'noHeadroom'
  | 'ioFailed'
  | 'foreignData'
  | 'newerFormat'
  | 'truncatedData'
  | 'damagedData'
  | 'outsideHistory'
  | 'historyFull'
  | 'frameConfirmed'
  | 'frameTooFar'
  | 'unknownSeat'
  | 'desync'
  | 'endOfReplay'
  | 'badAddress'
  | 'addressInUse'
  | 'unreachable'
  | 'notConnected'
  | 'messageTooLarge'
  | 'matchFull'
  | 'badKey'
  | 'wrongKey'
  | 'protocolDiffers'
  | 'revisionDiffers'
  | 'mathDiffers'
  | 'configurationDiffers'
  | 'gameDiffers'
  | 'notYourSeat'
  | 'kicked'
  | 'hostLost'
  | 'protocolViolation'
  | 'budgetTooSmall'
  | 'refused'
  | 'notAnswered'
  | 'fellBehind'
  | 'sharingMissing'
  | 'cannotMigrate'
  | 'invitationMistyped'
  | 'invitationCut'
  | 'invitationExpired'
  | 'rendezvousUnreachable'
  | 'rendezvousBusy'
  | 'roomFull'
  | 'noPath';

export const Status = /* @__PURE__ */ new Enumeration<Status>({
  ok: 0, noMemory: 1, badArgument: 2, badState: 3, limitReached: 4, bufferTooSmall: 5,
  unsupported: 6, notFound: 7, badNumber: 8, numberTooLarge: 9, badMath: 10, versionDiffers: 11,
  unknownBody: 100, unknownShape: 101, unknownJoint: 102, idInUse: 103, wrongBodyType: 104,
  badSize: 105, badMass: 106, badPosition: 107, badRotation: 108, badSpeed: 109, badForce: 110,
  badMaterial: 111, badDamping: 112, badGravity: 113, badTickRate: 114, badDirection: 115,
  badJointBodies: 116, badJointLimits: 117, badJointSetting: 118, badCharacter: 119, badScene: 120,
  badFields: 121, badGeometry: 122, missingGeometry: 123, unknownMaterial: 124, badVehicle: 125,
  badWheel: 126, noHeadroom: 127, ioFailed: 200, foreignData: 201, newerFormat: 202,
  truncatedData: 203, damagedData: 204, outsideHistory: 300, historyFull: 301, frameConfirmed: 302,
  frameTooFar: 303, unknownSeat: 304, desync: 305, endOfReplay: 306, badAddress: 400,
  addressInUse: 401, unreachable: 402, notConnected: 403, messageTooLarge: 404, matchFull: 405,
  badKey: 406, wrongKey: 407, protocolDiffers: 408, revisionDiffers: 409, mathDiffers: 410,
  configurationDiffers: 411, gameDiffers: 412, notYourSeat: 413, kicked: 414, hostLost: 415,
  protocolViolation: 416, budgetTooSmall: 417, refused: 418, notAnswered: 419, fellBehind: 420,
  sharingMissing: 421, cannotMigrate: 422, invitationMistyped: 500, invitationCut: 501,
  invitationExpired: 502, rendezvousUnreachable: 503, rendezvousBusy: 504, roomFull: 505,
  noPath: 506,
});

export type Simd =
  | 'auto'
  | 'scalar'
  | 'sse41'
  | 'avx2'
  | 'neon'
  | 'wasm'
  | 'avx512';

export const Simd = /* @__PURE__ */ new Enumeration<Simd>({
  auto: 0, scalar: 1, sse41: 2, avx2: 3, neon: 4, wasm: 5, avx512: 6,
});

export type BodyType =
  | 'static'
  | 'kinematic'
  | 'dynamic';

export const BodyType = /* @__PURE__ */ new Enumeration<BodyType>({
  static: 0, kinematic: 1, dynamic: 2,
});

export type ShapeKind =
  | 'none'
  | 'sphere'
  | 'capsule'
  | 'box'
  | 'cylinder'
  | 'hull'
  | 'mesh'
  | 'heightField';

export const ShapeKind = /* @__PURE__ */ new Enumeration<ShapeKind>({
  none: 0, sphere: 1, capsule: 2, box: 3, cylinder: 4, hull: 5, mesh: 6, heightField: 7,
});

export type Footing =
  | 'air'
  | 'ground'
  | 'steep';

export const Footing = /* @__PURE__ */ new Enumeration<Footing>({
  air: 0, ground: 1, steep: 2,
});

export type Combine =
  | 'default'
  | 'geometricMean'
  | 'mean'
  | 'smaller'
  | 'larger'
  | 'product';

export const Combine = /* @__PURE__ */ new Enumeration<Combine>({
  default: 0, geometricMean: 1, mean: 2, smaller: 3, larger: 4, product: 5,
});

export type EventKind =
  | 'contactBegin'
  | 'contactEnd'
  | 'hit'
  | 'sensorEnter'
  | 'sensorExit'
  | 'bodyWoke'
  | 'bodySlept'
  | 'bodyLeft'
  | 'jointBroke';

export const EventKind = /* @__PURE__ */ new Enumeration<EventKind>({
  contactBegin: 0, contactEnd: 1, hit: 2, sensorEnter: 3, sensorExit: 4, bodyWoke: 5, bodySlept: 6,
  bodyLeft: 7, jointBroke: 8,
});

export type FieldKind =
  | 'u8'
  | 'u16'
  | 'u32'
  | 'u64'
  | 'i8'
  | 'i16'
  | 'i32'
  | 'i64'
  | 'bool'
  | 'id'
  | 'fix16'
  | 'wide'
  | 'vec3'
  | 'wide3'
  | 'fine3'
  | 'quat'
  | 'fineQuat'
  | 'bytes'
  | 'struct';

export const FieldKind = /* @__PURE__ */ new Enumeration<FieldKind>({
  u8: 1, u16: 2, u32: 3, u64: 4, i8: 5, i16: 6, i32: 7, i64: 8, bool: 9, id: 10, fix16: 11,
  wide: 12, vec3: 13, wide3: 14, fine3: 15, quat: 16, fineQuat: 17, bytes: 18, struct: 19,
});

export type JointKind =
  | 'ball'
  | 'hinge'
  | 'slider'
  | 'distance'
  | 'weld'
  | 'general'
  | 'gear';

export const JointKind = /* @__PURE__ */ new Enumeration<JointKind>({
  ball: 0, hinge: 1, slider: 2, distance: 3, weld: 4, general: 5, gear: 6,
});

export type Axis =
  | 'x'
  | 'y'
  | 'z'
  | 'twist'
  | 'swingY'
  | 'swingZ';

export const Axis = /* @__PURE__ */ new Enumeration<Axis>({
  x: 0, y: 1, z: 2, twist: 3, swingY: 4, swingZ: 5,
});

export type HumanoidBone =
  | 'pelvis'
  | 'belly'
  | 'chest'
  | 'head'
  | 'leftArm'
  | 'leftForearm'
  | 'leftThigh'
  | 'leftShin'
  | 'leftFoot'
  | 'rightArm'
  | 'rightForearm'
  | 'rightThigh'
  | 'rightShin'
  | 'rightFoot';

export const HumanoidBone = /* @__PURE__ */ new Enumeration<HumanoidBone>({
  pelvis: 0, belly: 1, chest: 2, head: 3, leftArm: 4, leftForearm: 5, leftThigh: 6, leftShin: 7,
  leftFoot: 8, rightArm: 9, rightForearm: 10, rightThigh: 11, rightShin: 12, rightFoot: 13,
});

export type SceneKind =
  | 'world'
  | 'body'
  | 'shape'
  | 'joint'
  | 'marker'
  | 'ragdoll'
  | 'axis'
  | 'wheel'
  | 'rule';

export const SceneKind = /* @__PURE__ */ new Enumeration<SceneKind>({
  world: 0, body: 1, shape: 2, joint: 3, marker: 4, ragdoll: 5, axis: 6, wheel: 7, rule: 8,
});

export type InputStatus =
  | 'absent'
  | 'predicted'
  | 'given'
  | 'confirmed';

export const InputStatus = /* @__PURE__ */ new Enumeration<InputStatus>({
  absent: 0, predicted: 1, given: 2, confirmed: 3,
});

export type Channel =
  | 'unreliable'
  | 'reliable';

export const Channel = /* @__PURE__ */ new Enumeration<Channel>({
  unreliable: 0, reliable: 1,
});

export type TransportEventKind =
  | 'connected'
  | 'disconnected'
  | 'received'
  | 'rejected';

export const TransportEventKind = /* @__PURE__ */ new Enumeration<TransportEventKind>({
  connected: 0, disconnected: 1, received: 2, rejected: 3,
});

export type NetMode =
  | 'inputs'
  | 'state';

export const NetMode = /* @__PURE__ */ new Enumeration<NetMode>({
  inputs: 0, state: 1,
});

export type Phase =
  | 'connecting'
  | 'loading'
  | 'lobby'
  | 'countdown'
  | 'playing'
  | 'ending'
  | 'ended'
  | 'closed';

export const Phase = /* @__PURE__ */ new Enumeration<Phase>({
  connecting: 0, loading: 1, lobby: 2, countdown: 3, playing: 4, ending: 5, ended: 6, closed: 7,
});

export type NetEventKind =
  | 'admitted'
  | 'ready'
  | 'left'
  | 'refused'
  | 'started'
  | 'message'
  | 'desync'
  | 'repaired'
  | 'worldReplaced'
  | 'bodyEntered'
  | 'bodyExited'
  | 'ended'
  | 'closed'
  | 'joinRequested'
  | 'reconnected'
  | 'hostChanged'
  | 'deposed';

export const NetEventKind = /* @__PURE__ */ new Enumeration<NetEventKind>({
  admitted: 0, ready: 1, left: 2, refused: 3, started: 4, message: 5, desync: 6, repaired: 7,
  worldReplaced: 8, bodyEntered: 9, bodyExited: 10, ended: 11, closed: 12, joinRequested: 13,
  reconnected: 14, hostChanged: 15, deposed: 16,
});

export type Role =
  | 'player'
  | 'spectator'
  | 'host';

export const Role = /* @__PURE__ */ new Enumeration<Role>({
  player: 0, spectator: 1, host: 2,
});

export type Policy =
  | 'deadline'
  | 'wait';

export const Policy = /* @__PURE__ */ new Enumeration<Policy>({
  deadline: 0, wait: 1,
});

export type Verdict =
  | 'predicted'
  | 'confirmed'
  | 'cancelled';

export const Verdict = /* @__PURE__ */ new Enumeration<Verdict>({
  predicted: 0, confirmed: 1, cancelled: 2,
});

export type SimnetFault =
  | 'none'
  | 'outage'
  | 'newAddress'
  | 'crash';

export const SimnetFault = /* @__PURE__ */ new Enumeration<SimnetFault>({
  none: 0, outage: 1, newAddress: 2, crash: 3,
});
