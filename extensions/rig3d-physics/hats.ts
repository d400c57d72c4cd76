export const TOUCH_BEGINS_HAT = "rig3dPhysics_whenTouchBegins";
export const TOUCH_ENDS_HAT = "rig3dPhysics_whenTouchEnds";
export const ARRIVED_HAT = "rig3dPhysics_whenArrived";
export const NO_WAY_HAT = "rig3dPhysics_whenNoWay";
