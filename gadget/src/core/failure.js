// The ways in which a check can end without its results.
'use strict';

// Each reason's state, and whether trying again may help.
const REASONS = {
	unselected: [ 'empty', false ],
	'no-sentence': [ 'empty', false ],
	'no-prose': [ 'empty', false ],
	editing: [ 'empty', false ],
	'no-claims': [ 'empty', false ],
	'too-long': [ 'too-long', false ],
	cancelled: [ 'cancelled', true ],
	busy: [ 'busy', true ],
	offline: [ 'offline', true ],
	unreachable: [ 'offline', true ],
	failed: [ 'failed', true ],
	unrendered: [ 'failed', true ],
	refused: [ 'failed', false ]
};

module.exports = class Failure extends Error {
	/**
	 * @param {string} reason
	 * @param {Object} [more]
	 * @param {string} [more.detail] The service's own words
	 * @param {string} [more.code] The service's name for the error
	 * @param {number} [more.seconds] How long the service asked to be left alone
	 */
	constructor( reason, { detail = '', code = '', seconds = 0 } = {} ) {
		super( reason );
		const [ state, mayPass ] = REASONS[ reason ];
		Object.assign( this, { reason, state, mayPass, detail, code, seconds } );
	}
};
